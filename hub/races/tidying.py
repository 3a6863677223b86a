"""Clears away what people have walked away from. Results are kept."""

from datetime import datetime, timedelta

from django.db.models import F

from hub.races.editing import editing
from hub.races.finishing import settle
from hub.races.models import Room, Seat, SeatStatus, StopReason
from hub.races.seating import unseat

SEAT_KEPT = timedelta(minutes=30)
"""Longer than any race, so that nobody loses a lane to it."""
ROOM_KEPT = timedelta(hours=6)
"""A link sent in the morning still works at lunch."""


def tidy(now: datetime) -> None:
    open_rooms = Room.objects.filter(closed_at=None)
    lapsed = Seat.objects.filter(status__in=Seat.TAKEN, seen_at__lt=now - SEAT_KEPT)
    # The host's seat is kept, so that whoever made the room finds it as they left it.
    lapsed = lapsed.filter(room__in=open_rooms).exclude(
        pk=F("room__host"), room__host__isnull=False
    )
    for room_id in set(lapsed.values_list("room", flat=True)):
        with editing(room_id) as room:
            settle(room, now)
            for seat in lapsed.filter(room=room):
                unseat(room, seat, SeatStatus.LEFT, now, StopReason.DISCONNECTED)
    deserted = open_rooms.exclude(seats__seen_at__gte=now - ROOM_KEPT)
    for room_id in deserted.values_list("pk", flat=True):
        close_room(room_id, now)
        Room.objects.filter(pk=room_id, race=None).delete()  # It holds nothing to come back to.


def close_room(room_id: int, now: datetime) -> None:
    """Show everyone out."""
    with editing(room_id) as room:
        settle(room, now)
        for seat in room.seats.filter(status__in=Seat.TAKEN):
            unseat(room, seat, SeatStatus.LEFT, now, StopReason.ROOM_CLOSED)
        room.closed_at, room.starts_by_itself_at = now, None
