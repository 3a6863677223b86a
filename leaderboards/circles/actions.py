"""Making a circle and running it, joining it, leaving it and opening its room."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from hub import catalog, clock
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME
from hub.live.messages import Refusal
from hub.nights.actions.plans import Plan, set_plan
from hub.nights.models import Night
from hub.nights.queries import open_night
from hub.races.actions.locks import changing_room
from hub.races.actions.seats import create_room, free_name, take_seat
from hub.races.models import Room, Seat
from hub.tokens import new_token
from leaderboards.announcements import announce_change
from leaderboards.circles import models
from leaderboards.circles.models import Circle, CircleNight
from leaderboards.circles.queries import heir_of, nights_of, open_room
from leaderboards.seasons.actions import follow_arrival, follow_departure

TOO_MANY_CIRCLES = ngettext_lazy(
    "You can be in at most %(count)d circle.", "You can be in at most %(count)d circles.", "count"
)


@transaction.atomic
def create(owner: Player, name: str) -> Circle:
    circle = Circle.objects.create(owner=owner, name=name)
    join(circle, owner)
    return circle


@transaction.atomic
def join(circle: Circle, player: Player) -> None:
    _lock(circle)
    if circle.memberships.filter(player=player).exists():
        return
    if circle.shown_members().count() >= models.MOST_MEMBERS:
        most = {"count": models.MOST_MEMBERS}
        raise ValidationError(_("This circle is full: it holds %(count)d.") % most)
    if player.memberships.count() >= models.MOST_CIRCLES_EACH:
        raise ValidationError(TOO_MANY_CIRCLES % {"count": models.MOST_CIRCLES_EACH})
    follow_arrival(circle.memberships.create(player=player), clock.now())
    announce_change(circle.topic)


def rename(circle: Circle, name: str) -> None:
    circle.name = name
    circle.save(update_fields=["name"])


def appoint(circle: Circle, player_id: int, *, is_organiser: bool) -> None:
    circle.memberships.filter(player=player_id).update(is_organiser=is_organiser)
    announce_change(circle.topic)


@transaction.atomic
def delete(circle: Circle) -> None:
    announce_change(_lock(circle).topic)
    Circle.objects.filter(pk=circle.pk).delete()


def renew_invitation(circle: Circle) -> None:
    circle.invitation = new_token()
    circle.save(update_fields=["invitation"])


@transaction.atomic
def leave(circle: Circle, player: Player) -> None:
    """An owner's circle passes to `heir_of` it, and ends with its last member."""
    circle = _lock(circle)
    circle.memberships.filter(player=player).delete()
    follow_departure(circle, player.pk, clock.now())
    announce_change(circle.topic)
    if circle.owner_id != player.pk:
        return
    if heir := heir_of(circle):
        circle.owner = heir
        circle.save(update_fields=["owner"])
    else:
        circle.delete()


def _lock(circle: Circle) -> Circle:
    return Circle.objects.select_for_update(no_key=True).filter(pk=circle.pk).first() or circle


@transaction.atomic
def room_for(circle: Circle, player: Player, now: datetime) -> Room:
    circle = Circle.objects.select_for_update(no_key=True).get(pk=circle.pk)
    if room := open_room(circle, player):
        return room
    first_track = next(iter(catalog.race_tracks()))
    circle.room = room = create_room(player, player.username[:LONGEST_NAME], first_track, now)
    circle.save(update_fields=["room"])
    return room


@transaction.atomic
def plan_night(
    circle: Circle, organiser: Player, plan: Plan, now: datetime, night: Night | None = None
) -> Night:
    """Plan a night in a room of its own, or change `night`. The organiser becomes its host."""
    _lock(circle)
    if night is None and nights_of(circle).open().count() >= models.MOST_NIGHTS_PLANNED:
        most = {"count": models.MOST_NIGHTS_PLANNED}
        raise Refusal("too_many", _("A circle can have %(count)d race nights planned.") % most)
    name = organiser.username[:LONGEST_NAME]
    room_id = night.room_id if night else create_room(organiser, name, plan.rounds[0][0], now).pk
    with changing_room(room_id) as room:
        if night and open_night(room) != night:
            raise Refusal("no_night", _("This race night can no longer be changed."))
        host = room.taken_seats().filter(player=organiser).first()
        host = host or take_seat(room, organiser, free_name(room, Seat(), name, insist=False), now)
        night = set_plan(room, host, plan, now)
    CircleNight.objects.get_or_create(circle=circle, night=night)
    announce_change(circle.topic)
    return night


def follow_night(night: Night) -> None:
    for circle in Circle.objects.filter(nights__night=night):
        announce_change(circle.topic)


def leave_circles(player: Player) -> None:
    for circle in player.circles.order_by("pk"):
        leave(circle, player)
