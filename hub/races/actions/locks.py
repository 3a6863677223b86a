"""Every change to a room goes through `changing_room`, which orders and announces it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.live.messages import Refusal
from hub.live.pubsub import pubsub
from hub.races.models import Room, Seat


@contextmanager
def changing_room(room_id: int, news: dict[str, Any] | None = None) -> Iterator[Room]:
    """Lock a room, and afterwards save it and announce its new version, with any `news`.

    A finishing move locks its attempt and then its room. So nothing inside this block may lock an
    attempt: end attempts in `transaction.on_commit`.
    """
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        if room is None:
            raise Refusal("closed", _("This room has closed."))
        yield room
        room.version += 1
        room.save()
        message = {**(news or {}), "version": room.version}
        transaction.on_commit(lambda: pubsub.publish_from_thread(room.topic, message))


@contextmanager
def changing_seat(room_id: int, seat_id: int) -> Iterator[tuple[Room, Seat]]:
    """`changing_room`, on behalf of someone who must still be seated."""
    with changing_room(room_id) as room:
        seat = room.taken_seats().filter(pk=seat_id).first()
        if seat is None or room.closed_at:
            raise Refusal("not_seated", _("You are no longer in this room."))
        yield room, seat


def seats_in_lock_order(player: Player) -> list[Seat]:
    """All of a player's seats, in the order in which to lock their rooms. Locks their attempts."""
    lock_attempts_of(player)
    return list(player.seats.order_by("room"))
