"""Who may open a room's big screen: whoever could join the room to watch."""

from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.live.messages import Refusal
from hub.races.models import Room, Seat, SeatStatus


def admit(room: Room, viewer: Player | None) -> Seat | None:
    """Refuse the viewer, or return the seat that they already have. It stores nothing."""
    if room.closed_at:
        raise Refusal("closed", _("This room has closed."))
    seat = room.seats.filter(player=viewer).first() if viewer else None
    if seat and seat.status == SeatStatus.REMOVED:
        raise Refusal("forbidden", _("The host has removed you from this room."))
    return seat
