"""What becomes of a guest's seats when an account claims them."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from hub import clock
from hub.accounts.models import Player
from hub.accounts.signals import guest_merged
from hub.attempts.merging import hand_over_attempts, lock_both
from hub.attempts.models import Outcome
from hub.races.editing import editing
from hub.races.finishing import forfeit
from hub.races.models import Lane, Room, Seat, SeatStatus
from hub.races.seating import unseat


@receiver(guest_merged)
def hand_over_play(
    guest: Player, account: Player, signed_up: bool, kept: Collection[int], **_: Any
) -> None:
    """Attempts and seats pass together, since dropping an attempt changes its lane."""
    now, attempts = clock.now(), lock_both(guest, account)
    racing = Q(player=account, lanes__outcome=Outcome.OPEN)
    seats = Seat.objects.filter(Q(player=guest) | racing)
    rooms = Room.objects.filter(pk__in=seats.values("room")).order_by("pk")
    room_ids = list(rooms.select_for_update(no_key=True).values_list("pk", flat=True))
    hand_over_attempts(attempts, account, signed_up=signed_up, kept=kept)
    for room_id in room_ids:
        with editing(room_id) as room:
            seat = room.seats.filter(player=guest).exclude(lanes__attempt__in=kept).first()
            emptied = Lane.objects.filter(race=room.race_id, outcome=Outcome.OPEN, attempt=None)
            for lane in emptied.filter(seat__player__in=[guest, account]):
                forfeit(room, lane.seat, now)
            if seat:
                _hand_over_seat(room, seat, account, now)


def hand_over_unused_seat(room_id: int, guest: Player, account: Player, now: datetime) -> None:
    """A seat that has not raced holds no history, so it follows whoever signs in from its room."""
    with editing(room_id) as room:
        if seat := room.taken_seats().filter(player=guest, lanes=None).first():
            _hand_over_seat(room, seat, account, now)


def _hand_over_seat(room: Room, seat: Seat, account: Player, now: datetime) -> None:
    own = room.seats.filter(player=account).first()
    if own is None:
        seat.player = account
        seat.save(update_fields=["player"])
        return
    if own.status == SeatStatus.REMOVED:  # A spell as a guest must not undo that.
        forfeit(room, seat, now)
    elif seat.status in Seat.TAKEN:
        if own.status not in Seat.TAKEN:
            own.name, own.is_watching, own.is_ready = seat.name, seat.is_watching, seat.is_ready
            own.status, own.seen_at = seat.status, seat.seen_at
            own.save()
        if room.host_id == seat.pk:
            room.host = own
    seat.lanes.exclude(race__in=own.lanes.values("race")).update(seat=own)
    unseat(room, seat, SeatStatus.LEFT, now)
