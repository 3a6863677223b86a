"""Rooms of strangers, which have no host and start by themselves."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Q

from hub.accounts.models import Player
from hub.races.models import Queue, Room, SeatStatus
from hub.races.seating import create_room, join

GROUP = 8
LAST_CALL = timedelta(seconds=2)


@transaction.atomic
def quick_match(player: Player, name: str, track: str, now: datetime) -> Room:
    Queue.objects.select_for_update().get_or_create(track=track)
    gathering = Room.objects.filter(
        is_public=True,
        is_quick=True,
        closed_at=None,
        track=track,
        starts_by_itself_at__gt=now + LAST_CALL,
    ).annotate(seated=Count("seats", filter=Q(seats__status=SeatStatus.HERE)))
    if room := gathering.filter(seated__lt=GROUP).order_by("pk").first():
        join(room.pk, player, name, now)
        return room
    return create_room(player, name, track, now, is_public=True, is_quick=True)
