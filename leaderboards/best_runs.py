"""Keeps each player's best run on the free tracks that are ranked by score."""

from typing import Any

from django.dispatch import receiver

from hub.attempts.models import Attempt, Mode
from hub.attempts.signals import attempt_ended, attempt_reassigned
from hub.freeplay.starting import track_of
from hub.protocol import Ranking
from leaderboards.live import announce_change
from leaderboards.models import BestRun


@receiver([attempt_ended, attempt_reassigned])
def record_best_run(attempt: Attempt, **_: Any) -> None:
    if attempt.mode != Mode.FREE or attempt.ended_at is None or not attempt.score:
        return
    track = track_of(attempt.puzzle)
    if track is None or track.track.ranking is not Ranking.SCORE:
        return
    BestRun.objects.filter(attempt=attempt).exclude(player=attempt.player_id).delete()
    whose: dict[str, Any] = {"track": track.key, "player": attempt.player}
    if not BestRun.objects.filter(**whose, points__gte=attempt.score).exists():
        run = {
            "attempt": attempt,
            "listed": not attempt.player.is_guest,
            "merit": -attempt.score,
            "points": attempt.score,
            "finished_at": attempt.ended_at,
        }
        BestRun.objects.update_or_create(run, **whose)
        announce_change()
