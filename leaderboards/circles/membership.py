"""Making a circle, joining it and leaving it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from hub.accounts.models import Player
from leaderboards.circles import models
from leaderboards.circles.models import Circle, Membership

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


def heir_of(circle: Circle) -> Player | None:
    others = circle.memberships.exclude(player=circle.owner_id).select_related("player")
    longest = others.order_by("-player__is_active", "pk").first()
    return longest.player if longest else None


def friends_of(player: Player | None) -> QuerySet[Membership, int]:
    """The ids of everyone else in the player's circles."""
    if player is None or player.is_guest:
        return Membership.objects.none().values_list("player", flat=True)
    others = Membership.objects.filter(circle__members=player).exclude(player=player)
    return others.values_list("player", flat=True)


def _lock(circle: Circle) -> Circle:
    return Circle.objects.select_for_update(no_key=True).filter(pk=circle.pk).first() or circle
