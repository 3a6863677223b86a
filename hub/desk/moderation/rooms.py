"""Closing a room."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import Player
from hub.desk import history
from hub.desk.moderation.powers import Refused
from hub.races.actions.seats import close_room
from hub.races.models import Room, Seat


def open_rooms() -> QuerySet[Room]:
    people = Count("seats", filter=Q(seats__status__in=Seat.TAKEN))
    rooms = Room.objects.filter(closed_at=None).select_related("host", "race")
    return rooms.annotate(people=people).order_by("-people", "-pk")


@transaction.atomic
def close(moderator: Player, room: Room, reason: str) -> None:
    if not Room.objects.select_for_update(no_key=True).filter(pk=room.pk, closed_at=None).exists():
        raise Refused(_("This room has already closed."))
    history.record(moderator, room, _("Closed a room"), reason)
    close_room(room.pk, clock.now())
