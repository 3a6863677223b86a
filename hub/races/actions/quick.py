"""The queue for quick matches: who waits in which room. `rotation` then gives the room a board."""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from statistics import fmean

from django.db import transaction
from django.db.models import Q, QuerySet

from hub.accounts.models import Player
from hub.attempts.models import Outcome
from hub.dailies.models import NamedLock
from hub.live.messages import Refusal
from hub.races.actions.finish import expire_lanes
from hub.races.actions.locks import changing_room
from hub.races.actions.seats import create_room, take_seat, unseat
from hub.races.actions.start import set_timer
from hub.races.models import Phase, Room, Seat, SeatStatus, StopReason
from hub.races.queries import name_among_strangers
from hub.races.rotation import LANES
from hub.ratings.queries import ratings_on

GROUP = 8
LIKE = 300
"""Rating points. A room that has its four lanes takes no one who is further off."""
LATE = timedelta(seconds=1)
"""A room that has not started this long after its time has nobody connected."""


def quick_match(player: Player, name: str, track: str, now: datetime) -> Room:
    """Seat a player in the next race of a track, unless they are still in one."""
    if room := _settle_earlier_matches(player, track, now):
        return room
    name = name or name_among_strangers(player)
    with transaction.atomic():
        NamedLock.acquire(f"quick match {track}")  # So that those who ask at once find each other.
        for room_id in _rooms_to_try(player, track, now):
            with suppress(Refusal), changing_room(room_id) as room:  # It may be full, or closed.
                if room.is_between_races(now):  # It may have started a moment ago.
                    take_seat(room, player, name, now)
                    return room
        return create_room(player, name, track, now, is_public=True, is_quick=True)


def _gathering(track: str, now: datetime) -> QuerySet[Room]:
    rooms = Room.objects.filter(is_public=True, is_quick=True, closed_at=None)
    return rooms.filter(track=track, starts_by_itself_at__gt=now - LATE)


def _rooms_to_try(player: Player, track: str, now: datetime) -> list[int]:
    """Their own, or else the one whose people are nearest in rating and can take another."""
    ready = Seat.objects.filter(
        room__in=_gathering(track, now), status=SeatStatus.HERE, is_ready=True, player__isnull=False
    )
    waiting = dict(ready.values_list("player", "room"))
    if player.pk in waiting:
        return [waiting[player.pk]]
    ratings, gaps = ratings_on(track, [player.pk, *waiting]), defaultdict(list)
    for other, room_id in waiting.items():
        gaps[room_id].append(ratings[other].mu - ratings[player.pk].mu)
    rooms = sorted((abs(fmean(each)), len(each), pk) for pk, each in gaps.items())
    return [pk for gap, size, pk in rooms if size < (GROUP if gap <= LIKE else LANES)]


def _settle_earlier_matches(player: Player, track: str, now: datetime) -> Room | None:
    """Return a quick room whose board they have yet to finish, and leave any that they wait in."""
    is_pending = Q(is_ready=True) | Q(lanes__outcome=Outcome.OPEN)
    seats = player.seats.filter(is_pending, room__in=Room.objects.playable().filter(is_quick=True))
    for seat in set(seats.exclude(room__in=_gathering(track, now))):
        with changing_room(seat.room_id) as room:
            expire_lanes(room, now)
            lane = seat.lanes.filter(outcome=Outcome.OPEN).select_related("attempt").first()
            is_about_to_start = room.track == track and room.phase(now) is Phase.COUNTDOWN
            if lane and lane.attempt and (lane.attempt.has_begun or is_about_to_start):
                return room
            unseat(room, seat, SeatStatus.LEFT, now, StopReason.LEFT)
            set_timer(room, now)
    return None
