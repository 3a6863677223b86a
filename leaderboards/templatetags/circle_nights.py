"""What a room's door says about a night that belongs to a circle."""

from typing import Any

from django import template
from django.http import HttpRequest

from hub.accounts.guests import current_player
from hub.nights.models import Night
from leaderboards.circles.models import Circle

register = template.Library()


@register.inclusion_tag("circles/members_only_points.html")
def members_only_points(request: HttpRequest, night: Night) -> dict[str, Any]:
    """A member who scans the big screen's code is often on a phone that is not signed in."""
    player, circle = current_player(request), Circle.objects.filter(nights__night=night).first()
    account = player if player and not player.is_guest else None
    is_outsider = circle and not (account and circle.memberships.filter(player=account).exists())
    return {"is_outsider": is_outsider, "account": account, "room": night.room}
