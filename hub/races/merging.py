from typing import Any

from django.dispatch import receiver

from hub import clock
from hub.accounts.models import Player
from hub.accounts.signals import guest_merged
from hub.races.editing import editing, seats_for_editing
from hub.races.models import SeatStatus
from hub.races.seating import unseat


@receiver(guest_merged)
def hand_over_seats(guest: Player, account: Player, **_: Any) -> None:
    """Keep a guest's seats. Where the account has one in the same room, that one stands."""
    for seat in seats_for_editing(guest):
        with editing(seat.room_id) as room:
            if room.seats.filter(player=account).exists():
                unseat(room, seat, SeatStatus.LEFT, clock.now())
            else:
                seat.player = account
                seat.save(update_fields=["player"])
