from typing import Any

from hub.accounts.models import Player
from hub.moderation.models import Flag
from hub.streaming import in_batches


def export_flags(player: Player) -> dict[str, Any]:
    """Each sign by name alone: its figures would tell a cheat how slow is slow enough."""
    flags = Flag.objects.filter(attempt__player=player)
    return {
        "flags": (
            {"attempt": flag.pk, "signs": sorted(flag.signs), "settled_at": flag.settled_at}
            for flag in in_batches(flags)
        )
    }
