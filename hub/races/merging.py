from typing import Any

from django.dispatch import receiver

from hub import clock
from hub.accounts.models import Player
from hub.accounts.signals import guest_merged
from hub.races.editing import editing, seats_for_editing
from hub.races.finishing import forfeit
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
                # The guest's attempt is dropped where the account has one of its own.
                on_this_board = account.attempts.filter(puzzle__races=room.race_id or 0)
                if on_this_board.exclude(lane__seat=seat).exists():
                    forfeit(room, seat, clock.now())
                seat.player = account
                seat.save(update_fields=["player"])
