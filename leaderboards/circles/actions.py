"""Making a circle, joining it, leaving it and opening its room."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.names import LONGEST_NAME
from hub.races.actions.seats import create_room
from hub.races.models import Room
from hub.tokens import new_token
from leaderboards.circles import models
from leaderboards.circles.models import Circle
from leaderboards.circles.queries import heir_of, open_room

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
    circle.memberships.create(player=player)


def renew_invitation(circle: Circle) -> None:
    circle.invitation = new_token()
    circle.save(update_fields=["invitation"])


@transaction.atomic
def leave(circle: Circle, player: Player) -> None:
    """An owner's circle passes to its longest member who is not banned, and ends with its last."""
    circle = _lock(circle)
    circle.memberships.filter(player=player).delete()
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
