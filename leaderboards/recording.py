"""Writes each Score in the transaction that stores the result it records."""

from typing import Any

from django.dispatch import receiver

from hub import catalog
from hub.attempts.models import Attempt, Mode
from hub.attempts.signals import attempt_ended, attempt_reassigned
from hub.dailies.models import Daily
from hub.protocol import Ranking
from leaderboards.live import announce_change
from leaderboards.models import Score
from leaderboards.standings import refresh_standings


@receiver([attempt_ended, attempt_reassigned])
def record_result(attempt: Attempt, **_: Any) -> None:
    daily = write_score(attempt)
    if daily and not attempt.player.is_guest:
        refresh_standings(attempt.player_id, daily.game_track, [daily.date])
        announce_change()


def write_score(attempt: Attempt) -> Daily | None:
    """Return the Daily that the attempt is a result on, whether or not it earned a score."""
    if attempt.mode != Mode.DAILY or attempt.ended_at is None:
        return None
    daily = Daily.objects.get(puzzle=attempt.puzzle_id)
    if daily.track not in catalog.daily_tracks():
        return None
    merit = merit_of(attempt, daily.game_track.track.ranking)
    if merit is not None:
        Score(
            attempt=attempt,
            daily=daily,
            player=attempt.player,
            listed=attempt.ranked and not attempt.player.is_guest,
            merit=merit,
            elapsed_ms=attempt.elapsed_ms,
            points=attempt.score,
            pauses=attempt.pauses,
            finished_at=attempt.ended_at,
        ).save()
    return daily


def merit_of(attempt: Attempt, ranking: Ranking) -> int | None:
    """Return where a result sorts, lowest first, or None if it has no place on the board."""
    if ranking is Ranking.SCORE:
        return -attempt.score if attempt.has_begun else None
    return attempt.elapsed_ms // 100 if attempt.is_won else None  # Tenths, as times are shown.
