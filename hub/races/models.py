import secrets
from bisect import bisect_right
from copy import copy
from datetime import datetime, timedelta
from enum import StrEnum
from operator import itemgetter
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from hub import catalog, clock
from hub.accounts.names import LONGEST_NAME
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import Daily
from hub.puzzles.models import Puzzle
from hub.races.pacer_names import pacer_name

MOST_RACERS = 100
MOST_SPECTATORS = 200
GONE_FOR_GOOD = timedelta(minutes=1)
CODE_LENGTH = 6
# No vowels, so that no code is a word; no 0, 1 or L, so that none is misread.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    RESULTS = "results"


class RoomQuerySet(models.QuerySet["Room"]):
    def playable(self) -> Self:
        """Leave out the rooms of games that the site no longer has."""
        tracks = catalog.race_tracks()
        return self.filter(Q(race=None) | Q(race__track__in=tracks), track__in=tracks)


class Room(models.Model):
    """People who race together. Its phase follows from timestamps, so no process owns it."""

    code = models.CharField(max_length=6, unique=True, default=new_code, editable=False)
    host = models.OneToOneField("Seat", models.SET_NULL, null=True, blank=True, related_name="+")
    track = models.CharField(max_length=65, help_text="For the next race.")
    on_daily = models.BooleanField(default=False)
    is_public = models.BooleanField(default=False)
    is_quick = models.BooleanField(default=False, help_text="It has no host and starts by itself.")
    spectators_see_boards = models.BooleanField(
        default=False, help_text="During the race. Only a host can turn it on."
    )
    race = models.OneToOneField(
        "Race", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The latest."
    )
    starts_by_itself_at = models.DateTimeField(null=True, blank=True)
    has_night = models.BooleanField(
        default=False, db_default=False, help_text="From its planning until the race after it."
    )
    is_reserved = models.BooleanField(
        default=False,
        db_default=False,
        help_text="For a race night. It is not closed as idle, and keeps its host.",
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Raised by every change.")
    created_at = models.DateTimeField(default=clock.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="open_rooms", fields=["is_public"], condition=Q(closed_at=None))
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @staticmethod
    def id_from_topic(topic: str) -> int:
        return int(topic.removeprefix("room."))

    @property
    def game_track(self) -> catalog.GameTrack:
        return catalog.race_tracks()[self.track]

    @staticmethod
    def topic_of(room_id: int) -> str:
        return f"room.{room_id}"

    @property
    def topic(self) -> str:
        return self.topic_of(self.pk)

    @property
    def is_hosted(self) -> bool:
        """Whether friends run it. A quick match and a challenge start by themselves."""
        return not self.is_quick and (self.race is None or self.race.kind == RaceKind.ROOM)

    def taken_seats(self) -> models.QuerySet["Seat"]:
        return self.seats.filter(status__in=Seat.TAKEN, player__isnull=False)

    def phase(self, now: datetime) -> Phase:
        if self.race is None:
            return Phase.LOBBY
        if now >= self.race.ends_at:
            return Phase.RESULTS
        return Phase.COUNTDOWN if now < self.race.starts_at else Phase.RACING

    def is_between_races(self, now: datetime) -> bool:
        return self.phase(now) in (Phase.LOBBY, Phase.RESULTS)

    def would_surprise(self, shown_daily: str | None) -> bool:
        """Whether the next race is on a Daily other than the one that a player's page showed.

        `shown_daily` is a track, "" for a fresh board, or None from a client that does not say.
        """
        return self.on_daily and shown_daily not in (None, self.track)


class SeatStatus(models.TextChoices):
    HERE = "here"
    AWAY = "away"
    """Not connected, but the seat is kept."""
    LEFT = "left"
    REMOVED = "removed"


class Seat(models.Model):
    """One player in one room. It outlives them, so that the others' results stay whole."""

    TAKEN = (SeatStatus.HERE, SeatStatus.AWAY)

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    status = models.CharField(max_length=8, choices=SeatStatus, default=SeatStatus.HERE)
    is_ready = models.BooleanField(default=False)
    is_watching = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_seat_each", fields=["room", "player"])]

    def __str__(self) -> str:
        return self.name

    def is_gone(self, now: datetime) -> bool:
        """Whether a race need no longer wait for this player."""
        return now - self.seen_at >= GONE_FOR_GOOD


class RaceKind(models.TextChoices):
    ROOM = "room"
    """On a board that nobody has seen, or on the Daily."""
    QUICK = "quick"
    """Rated, on a `QuickBoard`."""
    CHALLENGE = "challenge"
    """Against one recording, on its board."""


class Race(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="races", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, within the room.")
    kind = models.CharField(
        max_length=9, choices=RaceKind, default=RaceKind.ROOM, db_default=RaceKind.ROOM
    )
    track = models.CharField(max_length=65)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="races")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, blank=True, related_name="races")
    goal = models.PositiveIntegerField()
    spectators_see_boards = models.BooleanField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="The time limit, until everyone has finished.")
    is_hurried = models.BooleanField(
        default=False, db_default=False, help_text="The host has brought its end forward."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_race_a_round", fields=["room", "number"]),
            models.UniqueConstraint(
                name="a_fresh_board_is_raced_once",
                fields=["puzzle"],
                condition=Q(daily=None, kind=RaceKind.ROOM),
            ),
            models.CheckConstraint(
                name="races_end_after_starting", condition=Q(ends_at__gte=F("starts_at"))
            ),
        ]

    def __str__(self) -> str:
        return f"Race {self.number}"

    @property
    def is_rated(self) -> bool:
        return self.kind == RaceKind.QUICK

    @property
    def mode(self) -> Mode:
        """That of its racers' attempts."""
        return Mode.DAILY if self.daily_id else Mode.RACE

    @property
    def game_track(self) -> catalog.GameTrack:
        return catalog.race_tracks()[self.track]


class StopReason(models.TextChoices):
    """Why a lane was abandoned."""

    GAVE_UP = "gave_up", _("Gave up")
    LEFT = "left", _("Left the room")
    REMOVED = "removed", _("Removed")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    """By the site: a ban, a deleted account, or a Daily that the racer had met elsewhere."""
    DISCONNECTED = "disconnected", _("Disconnected")
    """The race was called off while the racer was away."""
    ROOM_CLOSED = "room_closed", _("Room closed")


class Exemption(models.TextChoices):
    """Why a lane of a rated race does not move its racer's rating as usual."""

    UNSEEN = "unseen"
    """They have not opened the board. It is not rated."""
    OUTAGE = "outage"
    """The server failed them, or staff closed the room. It is rated only if it gains."""
    CLAIMED = "claimed"
    """A guest's, taken over by an account that had a rating. It is not rated."""


class Lane(models.Model):
    """One seat in one race. Its result is by wall time, whatever the attempt's own clock says."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="lanes", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="lanes")
    attempt = models.OneToOneField(
        Attempt, models.SET_NULL, null=True, blank=True, related_name="lane"
    )
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.OPEN)
    stop_reason = models.CharField(max_length=12, choices=StopReason, blank=True, default="")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Once it is over.")
    rivals = models.PositiveSmallIntegerField(default=0, help_text="Ghosts included.")
    finished_ms = models.PositiveIntegerField(default=0)
    progress = models.PositiveIntegerField(default=0)
    score = models.PositiveBigIntegerField(default=0)
    log_length = models.PositiveIntegerField(default=0, help_text="How much of the log it covers.")

    # In a rated race, the racer's rating as it began, and what the race did to it.
    mu = models.FloatField(null=True, blank=True)
    sigma = models.FloatField(null=True, blank=True)
    is_provisional = models.BooleanField(default=False, db_default=False)
    rating_change = models.SmallIntegerField(null=True, blank=True)
    as_guest = models.BooleanField(default=False, db_default=False)
    exemption = models.CharField(
        max_length=8, choices=Exemption, blank=True, db_default="", default=""
    )
    is_disqualified = models.BooleanField(
        default=False, db_default=False, help_text="Its run is held or removed, so has no place."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_lane_each", fields=["race", "seat"])]

    def __str__(self) -> str:
        return f"Lane #{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN

    @property
    def rating(self) -> int | None:
        return None if self.mu is None else round(self.mu)

    @property
    def is_forfeit(self) -> bool:
        """A race that is cut short around a racer costs them nothing that they had scored."""
        cut_short = self.stop_reason in (StopReason.DISCONNECTED, StopReason.ROOM_CLOSED)
        return self.outcome == Outcome.ABANDONED and not cut_short


class GhostKind(models.TextChoices):
    RECORDING = "recording", _("Recording")
    """Another player's run on the same board."""
    PACER = "pacer", _("Pacer")
    """Computed by the game."""


class Ghost(models.Model):
    """A lane with nobody in it. It holds how the run went, and not one of its moves."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="ghosts")
    kind = models.CharField(max_length=9, choices=GhostKind)
    attempt = models.ForeignKey(
        Attempt, models.SET_NULL, null=True, blank=True, related_name="ghosts"
    )
    mu = models.FloatField(null=True, blank=True, help_text="What it was raced at, if rated.")
    sigma = models.FloatField(null=True, blank=True)
    trail = models.JSONField(help_text="[ms, progress, score] at each change.")
    outcome = models.CharField(max_length=12, choices=Outcome)
    finished_ms = models.PositiveIntegerField()
    progress = models.PositiveIntegerField()
    score = models.PositiveBigIntegerField()
    is_disqualified = models.BooleanField(default=False, help_text="Its run has been removed.")

    is_forfeit = False

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Ghost #{self.pk}"

    @property
    def name(self) -> str:
        """It is not stored, so that it follows a rename, a ban or a deletion."""
        if self.kind == GhostKind.PACER:
            return pacer_name(self.rating or 0)
        if self.attempt is None or not self.attempt.player.is_active:
            return gettext("Former player")
        if not self.attempt.player.is_guest:
            return self.attempt.player.username
        return self.attempt.lane.seat.name if hasattr(self.attempt, "lane") else gettext("A guest")

    @property
    def rating(self) -> int | None:
        return None if self.mu is None else round(self.mu)

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN

    def as_of(self, ms: int) -> Self:
        """As it stood that far into the race."""
        if ms >= self.finished_ms:
            return self
        then, steps = copy(self), bisect_right(self.trail, ms, key=itemgetter(0))
        then.outcome, then.finished_ms = Outcome.OPEN, 0
        then.progress, then.score = self.trail[steps - 1][1:] if steps else (0, 0)
        return then

    def next_change(self, ms: int) -> int | None:
        changes = (*(step[0] for step in self.trail), self.finished_ms)
        return next((each for each in changes if each > ms), None)


class Trust(models.IntegerChoices):
    """How much trouble it takes to become this racer, in order to scout boards for another."""

    GUEST = 0
    PROVISIONAL = 1
    SETTLED = 2


class QuickBoard(models.Model):
    """A board that quick matches may be given. The row goes when the board is retired."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, primary_key=True, related_name="+")
    track = models.CharField(max_length=65)
    runs = models.PositiveSmallIntegerField(default=0)
    trust = models.PositiveSmallIntegerField(
        choices=Trust, default=Trust.SETTLED, help_text="The least of all who have seen it."
    )

    def __str__(self) -> str:
        return f"Quick board #{self.pk}"
