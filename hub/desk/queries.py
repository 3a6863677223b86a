"""What the desk's pages read."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Count, Exists, Model, OuterRef, Q, QuerySet
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.names import name_key
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import Daily
from hub.dailies.queries import find_attempt
from hub.freeplay.queries import track_of
from hub.moderation.models import Flag
from hub.protocol import Game, Portable
from hub.puzzles.models import Puzzle, Use
from hub.races.models import Room, Seat
from hub.review.models import Candidate, Report

FORMER_STAFF = "former:staff"
"""Holds the entries of staff who deleted their accounts. No username can have a colon."""


@dataclass(frozen=True)
class Entry:
    who: str
    when: datetime
    what: str
    subject: str
    why: str

    @classmethod
    def of(cls, logged: LogEntry) -> "Entry":
        told = json.loads(logged.change_message)
        who = told.get("who") or str(logged.user)  # Written out once the account has gone.
        return cls(who, logged.action_time, told["what"], logged.object_repr, told["why"])


def history() -> QuerySet[LogEntry]:
    return LogEntry.objects.select_related("user").order_by("-pk")


def history_of(subject: Model) -> list[Entry]:
    """What was done to `subject`, latest first, as `entries` for desk/parts/history.html."""
    kind = ContentType.objects.get_for_model(subject)
    return [
        Entry.of(each) for each in history().filter(content_type=kind, object_id=str(subject.pk))
    ]


def staff_members() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=True).prefetch_related("groups").order_by("name_key")


def player_name(player: Player) -> str:
    """Staff must be able to tell guests apart."""
    return _("Guest %(number)d") % {"number": player.pk} if player.is_guest else player.username


def players() -> QuerySet[Player]:
    return Player.objects.exclude(username=FORMER_STAFF).order_by("-pk")


def search_players(text: str) -> QuerySet[Player]:
    """Match part of a username or of a name taken in a room, or a guest's number."""
    seated = Seat.objects.filter(name__icontains=text).values("player")
    matches = Q(is_guest=False, name_key__contains=name_key(text)) | Q(pk__in=seated)
    if (number := text.rpartition(" ")[2]).isdecimal():
        matches |= Q(is_guest=True, pk=int(number))
    return players().filter(matches)


def results() -> QuerySet[Attempt]:
    """Ended Dailies, and free runs with a score: all that leaderboards and streaks rest on."""
    counted = Attempt.objects.filter(Q(mode=Mode.DAILY) | Q(mode=Mode.FREE, score__gt=0))
    return counted.exclude(outcome=Outcome.OPEN).select_related("player", "puzzle__daily", "flag")


def waiting_results() -> QuerySet[Attempt]:
    return results().filter(pk__in=Flag.objects.waiting().values("pk")).order_by("pk")


def daily_of(attempt: Attempt) -> Daily | None:
    return attempt.puzzle.daily if attempt.is_daily else None


def result_title(attempt: Attempt) -> str:
    if daily := daily_of(attempt):
        track = catalog.daily_tracks().get(daily.track)
        return f"{track.title if track else daily.track}, {date_format(daily.date)}"
    track = track_of(attempt.puzzle)
    return track.title if track else attempt.puzzle.game


def open_rooms() -> QuerySet[Room]:
    people = Count("seats", filter=Q(seats__status__in=Seat.TAKEN))
    rooms = Room.objects.filter(closed_at=None).select_related("host", "race")
    return rooms.annotate(people=people).order_by("-people", "-pk")


def is_at_stake(member: Player, puzzle: Puzzle, now: datetime) -> bool:
    """Whether they could still be ranked on this puzzle, and would not be after a look."""
    daily = getattr(puzzle, "daily", None)
    if daily is None or daily.voided_at or now >= daily.closes_at:
        return False
    own = find_attempt(member, daily, now)
    can_be_ranked = own.is_open and own.ranked if own else daily.date >= now.date()
    return can_be_ranked and not member.previews.of(puzzle).exists()


def reviewable() -> QuerySet[Puzzle]:
    """Dailies, imported boards, and reported ones unless a look would be a head start."""
    was_reported = Exists(Report.objects.filter(puzzle=OuterRef("pk")))
    wanted = Q(use=Use.DAILY) | Q(is_imported=True) | (was_reported & ~_is_contested())
    puzzles = Puzzle.objects.filter(wanted)
    return puzzles.filter(game__in=catalog.games()).select_related("daily", "rejection")


def _is_contested() -> Q:
    """A race is being run on it, or it is part of a scored run that one of the staff has open."""
    tracks = catalog.free_tracks().values()
    scored = [each.game.slug for each in tracks if not each.by_time]
    going = Attempt.objects.filter(outcome=Outcome.OPEN)
    runs = going.filter(mode=Mode.FREE, puzzle__game__in=scored, player__is_staff=True)
    return (
        Q(Exists(going.filter(mode=Mode.RACE, puzzle=OuterRef("pk"))))
        | Exists(runs.filter(puzzle=OuterRef("pk")))
        | Exists(runs.filter(stages=OuterRef("pk")))
    )


def portable_games() -> dict[str, Game[Any]]:
    return {slug: game for slug, game in catalog.games().items() if isinstance(game, Portable)}


def is_unusual(candidate: Candidate, track: catalog.GameTrack) -> bool:
    """Whether the board is not what its track promises, as with a 9×9 on a track of 8×8."""
    with translation.override(None):  # As it was in the child process that proved it.
        return candidate.blurb != str(track.blurb)


def reports_news() -> str:
    count = Report.objects.filter(closed_at=None).count()
    words = ngettext("%(count)d open report", "%(count)d open reports", count)
    return words % {"count": count} if count else ""
