"""Who is racing now, and what a player raced last, for the hub page."""

from datetime import datetime
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Outcome
from hub.catalog import GameTrack
from hub.prepared import prepared
from hub.races.models import Lane, RaceKind, Room, SeatStatus

MOST_NAMED = 3


class Activity(NamedTuple):
    racers: int
    """People, and not recordings or pacers."""
    names: tuple[str, ...]
    """Of a few accounts among them. Nobody in a private room is named."""


def racing_now(now: datetime) -> Activity:
    """It is the same for everyone, so a process reads it at most once a second."""
    activity: Activity | None = caches["momentary"].get("racing-now")
    if activity is None:
        racers = _racers(now)
        named = {name: None for name, is_guest, is_public in racers if is_public and not is_guest}
        activity = Activity(len(racers), tuple(named)[:MOST_NAMED])
        caches["momentary"].set("racing-now", activity)
    return activity


@prepared
def _racers(now: datetime) -> QuerySet[Lane, tuple[str, bool, bool]]:
    # From the open rooms, which have an index, so that no old race is looked at.
    races = Room.objects.filter(closed_at=None, race__ends_at__gt=now).values("race")
    lanes = Lane.objects.filter(race__in=races, outcome=Outcome.OPEN, seat__status=SeatStatus.HERE)
    lanes = lanes.filter(seat__player__is_active=True)
    whose = "seat__player__username", "seat__player__is_guest"
    return lanes.order_by().values_list(*whose, "seat__room__is_public")


class LastRace(NamedTuple):
    track: GameTrack
    running_in: str
    """The room's code, if it is a quick match or a challenge that they have yet to finish."""


def last_raced(player: Player | None, now: datetime) -> LastRace | None:
    found = _last_lane(player) if player else []
    if not found:
        return None
    key, kind, ends_at, outcome, code = found[0]
    is_running = kind != RaceKind.ROOM and outcome == Outcome.OPEN and now < ends_at
    track = catalog.race_tracks().get(key)
    return LastRace(track, code if is_running else "") if track else None


@prepared
def _last_lane(player: Player) -> QuerySet[Lane, tuple[str, str, datetime, str, str]]:
    lanes = Lane.objects.filter(seat__player=player).order_by("-seat", "-pk")
    race = "race__track", "race__kind", "race__ends_at"
    return lanes.values_list(*race, "outcome", "seat__room__code")[:1]
