"""Making a circle and running it, joining it, leaving it and opening its room."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from hub import catalog, clock
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME
from hub.races.actions.seats import create_room
from hub.races.models import Room
from hub.tokens import new_token
from leaderboards.announcements import announce_change
from leaderboards.circles import models
from leaderboards.circles.models import Circle
from leaderboards.circles.queries import heir_of, open_room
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


def leave_circles(player: Player) -> None:
    for circle in player.circles.order_by("pk"):
        leave(circle, player)
