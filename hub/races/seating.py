"""Coming into a room and going out of it."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.live.messages import Refusal
from hub.races import models
from hub.races.editing import editing
from hub.races.finishing import forfeit
from hub.races.models import Room, Seat, SeatStatus, StopReason
from hub.races.names import free_name
from hub.races.timer import set_timer


@transaction.atomic
def create_room(player: Player, name: str, track: str, now: datetime, **options: bool) -> Room:
    while True:
        try:
            with transaction.atomic():
                room = Room.objects.create(track=track, **options)
        except IntegrityError:
            continue  # The code is in use.
        join(room.pk, player, name, now)
        return room


def join(
    room_id: int,
    player: Player,
    name: str,
    now: datetime,
    *,
    watching: bool = False,
    shown_daily: str | None = None,
) -> Seat:
    """Seat a player, in their old seat if they had one. Past the racers' limit they watch.

    To join as a racer by a door that warned of the Daily is to agree to race it.
    """
    with editing(room_id) as room:
        seat = room.seats.filter(player=player).first() or Seat(room=room, player=player)
        if room.closed_at:
            raise Refusal("closed", _("This room has closed."))
        if seat.status == SeatStatus.REMOVED:
            raise Refusal("removed", _("The host has removed you from this room."))
        seat.is_watching = watching or not has_space(room, seat, watching=False)
        require_space(room, seat, watching=seat.is_watching)
        seat.name = free_name(room, seat, name, insist=not room.is_quick)
        seat.status, seat.seen_at = SeatStatus.HERE, now
        agrees = room.on_daily and not (watching or room.would_surprise(shown_daily))
        seat.is_ready = room.is_quick or agrees
        seat.save()
        find_host(room)
        set_timer(room, now)
    return seat


def has_space(room: Room, seat: Seat, *, watching: bool) -> bool:
    most = models.MOST_SPECTATORS if watching else models.MOST_RACERS
    return room.taken_seats().filter(is_watching=watching).exclude(pk=seat.pk).count() < most


def require_space(room: Room, seat: Seat, *, watching: bool) -> None:
    if not has_space(room, seat, watching=watching):
        limits = {"racers": models.MOST_RACERS, "spectators": models.MOST_SPECTATORS}
        message = _("This room is full. It seats %(racers)d racers and %(spectators)d spectators.")
        raise Refusal("room_full", message % limits)


def unseat(
    room: Room,
    seat: Seat,
    status: SeatStatus,
    now: datetime,
    reason: StopReason = StopReason.WITHDRAWN,
) -> None:
    seat.status, seat.is_ready = status, False
    seat.save(update_fields=["status", "is_ready"])
    forfeit(room, seat, now, reason)
    find_host(room)


def find_host(room: Room) -> None:
    """If the host is not here, pass hosting to whoever has been here longest, racers first."""
    here = room.taken_seats().filter(status=SeatStatus.HERE)
    if room.is_quick or (room.host_id and here.filter(pk=room.host_id).exists()):
        return
    if heir := here.order_by("is_watching", "pk").first():
        room.host = heir
