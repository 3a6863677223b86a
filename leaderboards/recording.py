"""Writes each Score in the transaction that stores the result it records."""

from typing import Any

from django.dispatch import receiver

from hub.attempts.models import Attempt
from hub.dailies.models import Daily, Logbook
from hub.dailies.signals import result_logged
from hub.protocol import Ranking
from leaderboards.live import announce_change
from leaderboards.models import Score
from leaderboards.standings import refresh_standings


@receiver(result_logged)
def record_result(attempt: Attempt, daily: Daily, logbook: Logbook, **_: Any) -> None:
    write_score(attempt, daily)
    if not attempt.player.is_guest:
        logbook.player = attempt.player
        refresh_standings(logbook, [daily.date])
        announce_change()


def write_score(attempt: Attempt, daily: Daily) -> None:
    merit = merit_of(attempt, daily.game_track.track.ranking)
    if merit is None or attempt.ended_at is None or attempt.removed_at or daily.voided_at:
        return
    Score(
        attempt=attempt,
        daily=daily,
        player=attempt.player,
        listed=attempt.is_in_ranks and attempt.player.may_be_listed,
        merit=merit,
        elapsed_ms=attempt.elapsed_ms,
        away_ms=attempt.counted_away_ms,
        capped_ms=attempt.limit_ms if attempt.is_capped else None,
        points=attempt.score,
        pauses=attempt.pauses,
        finished_at=attempt.ended_at,
    ).save()


def merit_of(attempt: Attempt, ranking: Ranking) -> int | None:
    """Return where a result sorts, lowest first, or None if it has no place on the board."""
    if ranking is Ranking.SCORE:
        return -attempt.score if attempt.has_begun else None
    if not attempt.is_won:
        return None
    # Tenths, as times are shown. All at the cap come after all below it, in order of running time.
    return attempt.ranking_ms // 100 + (attempt.elapsed_ms // 100 if attempt.is_capped else 0)
