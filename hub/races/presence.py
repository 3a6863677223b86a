"""Who is here. Each process vouches for its own sockets, so one that dies simply stops vouching."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.live.messages import Refusal
from hub.races.editing import editing
from hub.races.models import Room, Seat, SeatStatus
from hub.races.seating import find_host
from hub.races.timer import set_timer

PATIENCE = timedelta(seconds=10)
"""Long enough for a reload, so that a host who reloads stays the host."""


def arrive(code: str, player: Player | None, now: datetime) -> Seat:
    room = Room.objects.playable().filter(code=code.upper(), closed_at=None).first()
    if room is None:
        raise Refusal("not_found", _("No open room has that code."))
    seat = room.seats.filter(player=player, status__in=Seat.TAKEN).first() if player else None
    if seat is None:
        raise Refusal("forbidden", _("Join the room first."))
    vouch([seat.pk], [], now)
    return seat


def vouch(seat_ids: Collection[int], judged_room_ids: Collection[int], now: datetime) -> None:
    """Note that these seats are here, and that in the judged rooms the unseen are away."""
    Seat.objects.filter(pk__in=seat_ids).update(seen_at=now)
    back = Q(status=SeatStatus.AWAY, pk__in=seat_ids)
    gone = Q(status=SeatStatus.HERE, room__in=judged_room_ids, seen_at__lt=now - PATIENCE)
    for room_id in set(Seat.objects.filter(back | gone).values_list("room", flat=True)):
        with editing(room_id) as room:
            room.seats.filter(back).update(status=SeatStatus.HERE)
            room.seats.filter(gone).update(status=SeatStatus.AWAY)
            find_host(room)
            set_timer(room, now)


def versions(room_ids: Collection[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))
