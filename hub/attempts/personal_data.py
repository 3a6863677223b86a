from collections import defaultdict
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from hub.accounts.models import Player
from hub.accounts.signals import data_requested
from hub.attempts.models import EntryKind, LogEntry

RESULT = ("mode", "ranked", "created_at", "ended_at", "outcome", "elapsed_ms", "pauses", "score")


@receiver(data_requested)
def export_attempts(player: Player, **_: Any) -> dict[str, Any]:
    """Every attempt with the player's own moves. Puzzles and dealt stages are not theirs."""
    moves = defaultdict(list)
    log = LogEntry.objects.filter(attempt__player=player, kind=EntryKind.MOVE).order_by("position")
    for attempt_id, elapsed_ms, move in log.values_list("attempt", "elapsed_ms", "body"):
        moves[attempt_id].append({"elapsed_ms": elapsed_ms, "move": move})
    attempts = player.attempts.order_by("pk").values(
        "id",
        *RESULT,
        "hints_used",
        "away_ms",
        "held_at",
        "removed_at",
        game=F("puzzle__game"),
        level=F("puzzle__level"),
        daily=F("puzzle__daily__date"),
    )
    return {"attempts": [{**attempt, "moves": moves[attempt["id"]]} for attempt in attempts]}
