"""A circle's race room: whoever presses the button first opens it, and the rest find it."""

from datetime import datetime

from django.db import transaction

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME
from hub.races.models import Room
from hub.races.seating import create_room
from leaderboards.circles.models import Circle


def open_room(circle: Circle) -> Room | None:
    """Even an empty one: its link may have been sent round, and its people may be back."""
    return Room.objects.playable().filter(pk=circle.room_id or 0, closed_at=None).first()


@transaction.atomic
def room_for(circle: Circle, player: Player, now: datetime) -> Room:
    circle = Circle.objects.select_for_update(no_key=True).get(pk=circle.pk)
    if room := open_room(circle):
        return room
    first_track = next(iter(catalog.race_tracks()))
    circle.room = room = create_room(player, player.username[:LONGEST_NAME], first_track, now)
    circle.save(update_fields=["room"])
    return room
