"""When a room without a host starts by itself."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from hub.races.models import Room, Seat, SeatStatus

WAIT_ALONE = timedelta(seconds=30)
WAIT_TOGETHER = timedelta(seconds=8)


def willing_racers(room: Room) -> QuerySet[Seat]:
    """Who would be in a race that started now. Among friends nobody need say they are ready,
    unless it would spend their one attempt at the Daily.
    """
    here = room.taken_seats().filter(status=SeatStatus.HERE, is_watching=False)
    if room.is_quick or room.on_daily:
        return here.filter(Q(is_ready=True) | Q(pk=room.host_id or 0))
    return here


def set_timer(room: Room, now: datetime) -> None:
    """Have a quick room start soon if someone is ready, and sooner once they have company."""
    if not room.is_quick or not room.is_between_races(now):
        return
    ready = willing_racers(room).count()
    due = now + (WAIT_TOGETHER if ready > 1 else WAIT_ALONE)
    room.starts_by_itself_at = min(due, room.starts_by_itself_at or due) if ready else None
