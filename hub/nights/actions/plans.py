"""Planning a night, changing or cancelling it, and looking after those that nobody is at."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from hub.live.messages import Refusal
from hub.nights.actions.rounds import announce, close_night, order_boards
from hub.nights.models import Night, Round
from hub.nights.queries import open_night
from hub.pacing import then_rest
from hub.puzzles.pool import ORDER_KEPT
from hub.races.actions.finish import expire_lanes
from hub.races.actions.locks import changing_room, changing_seat
from hub.races.actions.seats import require_space
from hub.races.models import Room, Seat

GIVEN_UP_AFTER = timedelta(hours=1)
"""Past its start time or its last round, with no round begun."""


@dataclass(frozen=True, slots=True)
class Plan:
    rounds: Sequence[tuple[str, timedelta]]
    """The track and time limit of each."""
    starts_at: datetime | None = None
    title: str = ""
    host_races: bool = True


def plan_as_host(seat: Seat, plan: Plan, now: datetime) -> Night:
    with changing_seat(seat.room_id, seat.pk) as (room, host):
        require_changeable(room, host, None)
        return set_plan(room, host, plan, now)


def set_plan(room: Room, host: Seat, plan: Plan, now: datetime) -> Night:
    """Give a locked room a night that `host` will run, or change the one that it has."""
    expire_lanes(room, now)
    night = open_night(room)
    if night:
        require_changeable(room, None, night)
        night.revision += 1
        night.rounds.all().delete()
    night = night or Night(room=room)
    night.planner, night.title, night.revised_at = host, plan.title, now
    night.starts_at = night.next_round_at = plan.starts_at
    night.is_held = False
    night.save()
    Round.objects.bulk_create(
        Round(night=night, number=number, track=track, limit=limit)
        for number, (track, limit) in enumerate(plan.rounds, 1)
    )
    host.is_watching = not plan.host_races
    require_space(room, host, watching=host.is_watching)
    host.save(update_fields=["is_watching"])
    room.host, room.has_night, room.is_reserved = host, True, plan.starts_at is not None
    if plan.starts_at is None or plan.starts_at <= now + ORDER_KEPT:
        transaction.on_commit(partial(order_boards, night), robust=True)
    announce(night)
    return night


def cancel(night: Night, now: datetime, *, by: Seat | None = None) -> None:
    """`by` must be the host. Without it, the caller vouches for whoever is asking."""
    with changing_room(night.room_id) as room:
        night.refresh_from_db()
        if night.cancelled_at is None:
            require_changeable(room, by, night)
            close_night(room, night, now)


def require_changeable(room: Room, by: Seat | None, night: Night | None) -> None:
    if by and room.host_id != by.pk:
        raise Refusal("not_host", _("Only the host can do that."))
    if night and night.began_at:
        raise Refusal("night_begun", _("This race night has already begun."))


def tend_nights(now: datetime) -> None:
    """Close the nights that everyone has given up on, and order the boards of those at hand."""
    last_event = Coalesce(Max("rounds__race__ends_at"), "began_at", "starts_at")
    nights = Night.objects.open().annotate(last_event=last_event)
    # A host may hold a night for as long as they stay.
    is_waited_for = Q(is_held=True, room__host__seen_at__gt=now - GIVEN_UP_AFTER)
    deserted = nights.filter(last_event__lt=now - GIVEN_UP_AFTER).exclude(is_waited_for)
    for room_id in list(deserted.values_list("room", flat=True)):
        with then_rest(), changing_room(room_id) as room:
            expire_lanes(room, now)
            for night in deserted.filter(room=room):
                close_night(room, night, now)
    at_hand = Q(began_at__isnull=False) | Q(starts_at__lte=now + ORDER_KEPT)
    # A room that is queueing has asked already, and an order would cost it its place.
    for night in Night.objects.open().filter(at_hand, room__starts_by_itself_at=None):
        order_boards(night)
