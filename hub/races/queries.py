"""Finds rooms, and works out a race's places, a room's tally and who may race a Daily."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from operator import itemgetter
from random import choice
from typing import Any, TypeVar

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.expressions import RawSQL
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.catalog import GameTrack
from hub.dailies.models import Daily
from hub.prepared import prepared
from hub.puzzles import pool
from hub.puzzles.models import StaffPreview, Use
from hub.races.models import Ghost, Lane, Race, RaceKind, Room, Seat, SeatStatus

LIVELY = timedelta(seconds=20)
MOST_LISTED = 20
CAMPER_NUMBERS = range(100, 1000)

Runner = TypeVar("Runner", bound=Lane | Ghost)


def find_room(code: str) -> Room | None:
    return Room.objects.playable().filter(code=code.upper()).first()


def public_rooms(now: datetime) -> QuerySet[Room]:
    """The hosted ones with anyone in them, fullest first. Each has its count of `people`."""
    here = Q(seats__status=SeatStatus.HERE, seats__seen_at__gt=now - LIVELY)
    rooms = Room.objects.playable().filter(here, is_public=True, is_quick=False, closed_at=None)
    counted = rooms.annotate(people=Count("seats")).select_related("race", "host")
    return counted.order_by("-people", "-pk")[:MOST_LISTED]


def rooms_of(player: Player | None) -> list[Room]:
    """Those to go back to, which a quick match or a challenge is only until they have finished."""
    seated = Q(seats__player=player, seats__status__in=Seat.TAKEN, closed_at=None)
    is_hosted = Q(is_quick=False) & ~Q(race__kind=RaceKind.CHALLENGE)
    seated &= is_hosted | Q(seats__lanes__outcome=Outcome.OPEN)
    rooms = Room.objects.playable().filter(seated).select_related("race").distinct()
    return list(rooms[:MOST_LISTED]) if player else []


def race_and_seat(player: Player | None, code: str, number: int) -> tuple[Race, Seat]:
    """Raises Http404 unless the player has had a seat in its room, and was not removed."""
    race = get_object_or_404(Race.objects.select_related("room"), room__code=code, number=number)
    seats = race.room.seats.exclude(status=SeatStatus.REMOVED).filter(player__isnull=False)
    return race, get_object_or_404(seats, player=player)


def latest_races(room: Room) -> QuerySet[Race]:
    return room.races.filter(track__in=catalog.race_tracks()).order_by("-number")[:MOST_LISTED]


def fresh_boards(room: Room) -> pool.Kind:
    """What the room takes from the pool for its next race."""
    return pool.Kind(room.game_track.game.slug, room.game_track.level, Use.RACE)


@prepared
def lanes_in(race: Race) -> QuerySet[Lane]:
    return Lane.objects.filter(race=race)


def ghosts_in(race: Race) -> list[Ghost]:
    return [] if race.kind == RaceKind.ROOM else _ghosts_in(race)


@prepared
def _ghosts_in(race: Race) -> QuerySet[Ghost]:
    return Ghost.objects.filter(race=race).select_related("attempt__player", "attempt__lane__seat")


def placed(race: Race, lanes: Iterable[Runner]) -> list[tuple[int | None, Runner]]:
    """Order the lanes, best first. Equal results share a place; those without one have None."""
    by_time, lanes = race.game_track.by_time, list(lanes)
    # A later finisher can outscore an earlier one, so a scored race has no places until its end.
    decided = by_time or not any(lane.is_open for lane in lanes)
    keyed = [(sort_key(lane, by_time) if decided else None, lane) for lane in lanes]
    ranked = sorted(((key, lane) for key, lane in keyed if key), key=itemgetter(0))
    rest = sorted((lane for key, lane in keyed if not key), key=lambda lane: -lane.progress)
    order = [key for key, _ in ranked]
    return [*((bisect_left(order, key) + 1, x) for key, x in ranked), *((None, x) for x in rest)]


def sort_key(lane: Lane | Ghost, by_time: bool) -> tuple[int, int] | None:
    """Less is better. None if it earns no place."""
    if lane.is_disqualified:
        return None
    tenths = lane.finished_ms // 100
    if by_time:
        return (0, tenths) if lane.outcome == Outcome.WON else None
    return (-lane.score, tenths) if lane.score and not lane.is_forfeit else None


def tally(room: Room, up_to: int) -> QuerySet[Seat]:
    """Each racer's `wins` and `points`: one for finishing, and one for each rival not ahead."""
    rivals_not_ahead = F("lanes__rivals") + 1 - F("lanes__place")
    return (
        room.seats.filter(lanes__race__number__lte=up_to)
        .annotate(
            wins=Count("lanes", filter=Q(lanes__place=1, lanes__rivals__gt=0)),
            points=Sum(rivals_not_ahead + 1, default=0),
        )
        .order_by("-points", "-wins", "pk")
    )


def results_digest(race: Race) -> str:
    """Differs whenever the race's results, or the names in its tally, would read differently."""
    names = (_seat_names(race.room_id), [ghost.name for ghost in ghosts_in(race)])
    shown = (race.room.closed_at, _lane_results(race), names)
    return blake2b(repr(shown).encode(), digest_size=16).hexdigest()


@prepared
def _lane_results(race: Race) -> QuerySet[Lane, Any]:
    lanes = Lane.objects.filter(race=race)
    return lanes.values_list("seat", "attempt", "outcome", "place", "rating_change")


@prepared
def _seat_names(room_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(room=room_id).values_list("pk", "name", "status")


def daily_track_for(track: GameTrack) -> str | None:
    """The key of the Daily that a room may race instead of a fresh board: a timed one."""
    daily = catalog.daily_tracks().get(track.key)
    return daily.key if daily and daily.time_limit else None


def who_knows(daily: Daily, seats: Sequence[Seat]) -> set[int]:
    """The players among `seats` who have used their one attempt, or seen it at the desk."""
    players = [seat.player_id for seat in seats]
    attempts = Attempt.objects.filter(puzzle=daily.puzzle_id, mode=Mode.DAILY, player__in=players)
    previews = StaffPreview.objects.of(daily.puzzle).filter(player__in=players)
    return {player for rows in (attempts, previews) for (player,) in rows.values_list("player")}


def guests_among(player_ids: Iterable[int]) -> set[int]:
    return set(Player.objects.filter(pk__in=player_ids, is_guest=True).values_list("pk", flat=True))


def usual_name(player: Player | None) -> str:
    """The name that the player last raced under. Their account's replaces one that was made up."""
    if player is None:
        return ""
    last = player.seats.values_list("name", flat=True).last() or ""
    if player.is_guest or (last and not _camper_number(last)):
        return last
    return player.username[:LONGEST_NAME]


def name_among_strangers(player: Player) -> str:
    """Every room numbers its own campers from 1, which tells nobody apart outside it."""
    usual = usual_name(player)
    if usual and not 0 < _camper_number(usual) < CAMPER_NUMBERS.start:
        return usual
    return f"{_('Camper')} {choice(CAMPER_NUMBERS)}"


def _camper_number(name: str) -> int:
    """0, unless it is a name that the site gives to someone who has none."""
    found = re.fullmatch(rf"{re.escape(_('Camper'))} ([0-9]+)( [0-9]+)?", name)
    return int(found[1]) if found else 0


def id_list(ids: Collection[int]) -> RawSQL:
    """For an `__in` lookup of thousands, which the ORM would prepare one at a time."""
    return RawSQL(",".join(f"{each:d}" for each in ids) or "NULL", [])


def versions(room_ids: Collection[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=id_list(room_ids)).values_list("pk", "version"))
