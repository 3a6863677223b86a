"""Every change to a room goes through one of these, which orders and announces it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.live.messages import Refusal
from hub.live.pubsub import pubsub
from hub.prepared import prepared
from hub.races.models import Room, Seat

News = dict[str, Any]

RAISE_VERSIONS = f"UPDATE {Room._meta.db_table} SET version = version + 1 WHERE id IN ({{ids}})"


@contextmanager
def changing_room(room_id: int) -> Iterator[Room]:
    """Lock a room, and afterwards save it and announce its new version.

    A finishing move locks its attempt and then its room. So nothing inside this block may lock an
    attempt: end attempts in `transaction.on_commit`.
    """
    with transaction.atomic():
        room = next(iter(_lock_rooms(room_id)), None)
        if room is None:
            raise Refusal("closed", _("This room has closed."))
        yield room
        room.version += 1
        room.save()
        _announce(room, {})


@contextmanager
def changing_lanes(room_ids: Collection[int]) -> Iterator[dict[int, News]]:
    """`changing_room` for many rooms whose own fields stay as they are. Each may be given news."""
    with transaction.atomic(savepoint=False):
        rooms = _lock_rooms(*room_ids)
        news: dict[int, News] = {room.pk: {} for room in rooms}
        with connection.cursor() as cursor:
            slots = ",".join(["%s"] * len(room_ids))
            cursor.execute(RAISE_VERSIONS.format(ids=slots), list(room_ids))
        yield news
        for room in rooms:
            room.version += 1
            _announce(room, news[room.pk])


@prepared
def _lock_rooms(*ids: int) -> QuerySet[Room]:
    return Room.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")


def _announce(room: Room, news: News) -> None:
    topic, message = room.topic, {**news, "version": room.version}
    transaction.on_commit(lambda: pubsub.publish_from_thread(topic, message))


@contextmanager
def changing_seat(room_id: int, seat_id: int) -> Iterator[tuple[Room, Seat]]:
    """`changing_room`, on behalf of someone who must still be seated."""
    with changing_room(room_id) as room:
        seat = room.taken_seats().filter(pk=seat_id).first()
        if seat is None or room.closed_at:
            raise Refusal("not_seated", _("You are no longer in this room."))
        yield room, seat


def seats_in_lock_order(player: Player) -> QuerySet[Seat]:
    """All of a player's seats, with their attempts and rooms locked.

    The rooms are locked together, because a forfeit in one goes on to lock ratings.
    """
    lock_attempts_of(player)
    rooms = Room.objects.filter(pk__in=player.seats.values("room")).order_by("pk")
    list(rooms.select_for_update(no_key=True).values_list("pk"))
    return player.seats.order_by("room")
