"""Keeps each player's best run on the free tracks that are ranked by score."""

from typing import Any

from django.dispatch import receiver

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode
from hub.attempts.signals import attempt_ended, attempt_reassigned
from hub.freeplay.starting import track_of
from hub.protocol import Ranking
from leaderboards.live import announce_change
from leaderboards.models import BestRun


@receiver([attempt_ended, attempt_reassigned])
def record_best_run(attempt: Attempt, **_: Any) -> None:
    if attempt.mode != Mode.FREE or attempt.is_open or not attempt.score:
        return
    if attempt.removed_at or attempt.held_at:
        return
    track = track_of(attempt.puzzle)
    if track is None or track.track.ranking is not Ranking.SCORE:
        return
    BestRun.objects.filter(attempt=attempt).exclude(player=attempt.player_id).delete()
    whose: dict[str, Any] = {"track": track.key, "player": attempt.player}
    if not BestRun.objects.filter(**whose, points__gte=attempt.score).exists():
        run = {
            "attempt": attempt,
            "listed": attempt.player.may_be_listed,
            "merit": -attempt.score,
            "points": attempt.score,
            "finished_at": attempt.ended_at,
        }
        BestRun.objects.update_or_create(run, **whose)
        announce_change()


def choose_best_runs(player: Player) -> None:
    """Look through all of a player's runs again, as one has been removed or restored."""
    BestRun.objects.filter(player=player).delete()
    runs = player.attempts.filter(mode=Mode.FREE, score__gt=0).select_related("puzzle")
    for run in runs.order_by("pk"):
        record_best_run(run)
    announce_change()
