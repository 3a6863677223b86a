from typing import Any

from django.dispatch import receiver

from hub.accounts.models import Player
from hub.accounts.signals import data_requested
from hub.desk.moderation.models import Flag


@receiver(data_requested)
def export_flags(player: Player, **_: Any) -> dict[str, Any]:
    """Each sign by name alone: its figures would tell a cheat how slow is slow enough."""
    flags = Flag.objects.filter(attempt__player=player).order_by("pk")
    return {
        "flags": [
            {"attempt": flag.pk, "signs": sorted(flag.signs), "settled_at": flag.settled_at}
            for flag in flags
        ]
    }
