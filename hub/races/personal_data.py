from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import Player
from hub.accounts.signals import data_requested, player_leaving
from hub.races.editing import editing, seats_for_editing
from hub.races.models import Lane, SeatStatus
from hub.races.seating import unseat


@receiver(data_requested)
def export_races(player: Player, **kwargs: Any) -> dict[str, Any]:
    seats = player.seats.values("name", "status", "seen_at", code=F("room__code"))
    lanes = Lane.objects.filter(seat__player=player).values(
        *("attempt", "outcome", "stop_reason", "place", "rivals", "finished_ms", "score"),
        room=F("race__room__code"),
        number=F("race__number"),
        starts_at=F("race__starts_at"),
    )
    return {"rooms": list(seats), "races": list(lanes)}


@receiver(player_leaving)
def vacate_seats(player: Player, **kwargs: Any) -> None:
    """Keep the player's lanes, so that others' places and tallies stand, but not their name."""
    for seat in seats_for_editing(player):
        with editing(seat.room_id) as room:
            seat.name = _("Former player")
            seat.save(update_fields=["name"])
            unseat(room, seat, SeatStatus.LEFT, clock.now())
