"""Coming into a room, being there, and going out of it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME, fault_in, name_key, normalized
from hub.attempts.models import Outcome
from hub.live.messages import Refusal
from hub.pacing import then_rest
from hub.races import models
from hub.races.actions.finish import expire_lanes, forfeit
from hub.races.actions.locks import changing_room, seats_in_lock_order
from hub.races.actions.start import set_timer
from hub.races.models import Room, Seat, SeatStatus, StopReason
from hub.races.queries import id_list


def clean_name(text: str) -> str:
    name = normalized("NFC", " ".join(text.split()))
    if name and (fault := fault_in(name)):
        raise Refusal("bad_name", fault)
    return name


def free_name(room: Room, seat: Seat, wanted: str, *, insist: bool) -> str:
    """Return `wanted` if nobody else who is seated has it. Otherwise refuse, or number it."""
    others = room.taken_seats().exclude(pk=seat.pk).values_list("name", flat=True)
    taken = set(map(name_key, others))
    wanted = clean_name(wanted)
    if wanted and name_key(wanted) not in taken:
        return wanted
    if wanted and insist:
        raise Refusal("name_taken", _("Someone in this room already has that name."))
    stem = (wanted or _("Camper"))[: LONGEST_NAME - 5]
    numbered = (f"{stem} {number}" for number in count(2 if wanted else 1))
    return next(name for name in numbered if name_key(name) not in taken)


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
    with changing_room(room_id) as room:
        return take_seat(room, player, name, now, watching=watching, shown_daily=shown_daily)


def take_seat(
    room: Room,
    player: Player,
    name: str,
    now: datetime,
    *,
    watching: bool = False,
    shown_daily: str | None = None,
) -> Seat:
    """Seat a player, in their old seat if they had one. Past the racers' limit they watch.

    To join as a racer from a page that announced the Daily is to agree to race it.
    """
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
    if room.is_reserved:
        return  # Its night runs by itself, so nobody need be given the power to change it.
    here = room.taken_seats().filter(status=SeatStatus.HERE)
    if room.is_quick or (room.host_id and here.filter(pk=room.host_id).exists()):
        return
    if heir := here.order_by("is_watching", "pk").first():
        room.host = heir


PATIENCE = timedelta(seconds=10)
"""Long enough for a reload, so that a host who reloads stays the host."""


def arrive(code: str, player: Player | None, now: datetime) -> Seat:
    room = Room.objects.playable().filter(code=code.upper(), closed_at=None).first()
    if room is None:
        raise Refusal("not_found", _("No open room has that code."))
    seat = room.seats.filter(player=player, status__in=Seat.TAKEN).first() if player else None
    if seat is None:
        raise Refusal("forbidden", _("Join the room first."))
    mark_present([seat.pk], [], now)
    return seat


def mark_present(
    seat_ids: Collection[int], judged_room_ids: Collection[int], now: datetime
) -> None:
    """Note that these seats are here, and that in the judged rooms the unseen are away."""
    present, judged = id_list(seat_ids), id_list(judged_room_ids)
    Seat.objects.filter(pk__in=present).update(seen_at=now)
    back = Q(status=SeatStatus.AWAY, pk__in=present)
    gone = Q(status=SeatStatus.HERE, room__in=judged, seen_at__lt=now - PATIENCE)
    for room_id in set(Seat.objects.filter(back | gone).values_list("room", flat=True)):
        with changing_room(room_id) as room:
            room.seats.filter(back).update(status=SeatStatus.HERE)
            room.seats.filter(gone).update(status=SeatStatus.AWAY)
            find_host(room)
            set_timer(room, now)


def vacate_seats(player: Player) -> None:
    """Keep the player's lanes, so that others' places and tallies stand, but not their name."""
    seats, name = seats_in_lock_order(player), _("Former player")
    # There may be thousands of these, and nothing is left to happen in their rooms.
    seats.exclude(room__closed_at=None).update(name=name, status=SeatStatus.LEFT, is_ready=False)
    for seat in seats.filter(room__closed_at=None):
        with changing_room(seat.room_id) as room:
            seat.name = name
            seat.save(update_fields=["name"])
            unseat(room, seat, SeatStatus.LEFT, clock.now())


SEAT_KEPT = timedelta(minutes=30)
"""Longer than any race, so that nobody loses a lane to it."""
ROOM_KEPT = timedelta(hours=6)
"""A link sent in the morning still works at lunch."""


def close_idle(now: datetime) -> None:
    open_rooms = Room.objects.filter(closed_at=None)
    # With nobody connected, no feed will notice that a race is over, and its ratings wait.
    overdue = open_rooms.filter(race__ends_at__lte=now, race__lanes__outcome=Outcome.OPEN)
    for room_id in set(overdue.values_list("pk", flat=True)):
        with then_rest(), changing_room(room_id) as room:
            expire_lanes(room, now)
    lapsed = Seat.objects.filter(status__in=Seat.TAKEN, seen_at__lt=now - SEAT_KEPT)
    # The host's seat is kept, so that whoever made the room finds it as they left it.
    lapsed = lapsed.filter(room__in=open_rooms).exclude(
        pk=F("room__host"), room__host__isnull=False
    )
    for room_id in set(lapsed.values_list("room", flat=True)):
        with then_rest(), changing_room(room_id) as room:
            expire_lanes(room, now)
            for seat in lapsed.filter(room=room):
                unseat(room, seat, SeatStatus.LEFT, now, StopReason.DISCONNECTED)
    deserted = open_rooms.filter(is_reserved=False).exclude(seats__seen_at__gte=now - ROOM_KEPT)
    for room_id in deserted.values_list("pk", flat=True):
        with then_rest():
            close_room(room_id, now)
            # There is nothing to come back to, not even word of a cancelled night.
            Room.objects.filter(pk=room_id, race=None, has_night=False).delete()


def close_room(room_id: int, now: datetime) -> None:
    """End any race, and unseat everyone."""
    from hub import lifecycle  # It imports this module.

    with changing_room(room_id) as room:
        expire_lanes(room, now)
        for seat in room.seats.filter(status__in=Seat.TAKEN):
            unseat(room, seat, SeatStatus.LEFT, now, StopReason.ROOM_CLOSED)
        lifecycle.room_closed(room, now)
        room.closed_at, room.starts_by_itself_at = now, None
