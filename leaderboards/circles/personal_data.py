from typing import Any

from django.db.models import F
from django.dispatch import receiver

from hub.accounts.models import Player
from hub.accounts.signals import data_requested, player_leaving
from leaderboards.circles.membership import leave


@receiver(data_requested)
def export_circles(player: Player, **_: Any) -> dict[str, Any]:
    return {"circles": list(player.memberships.values("joined_at", name=F("circle__name")))}


@receiver(player_leaving)
def leave_circles(player: Player, **_: Any) -> None:
    for circle in player.circles.order_by("pk"):
        leave(circle, player)
