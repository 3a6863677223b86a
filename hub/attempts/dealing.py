"""Finds a run its next stage."""

from django.db import transaction

from hub.attempts.models import Attempt
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, Use


@transaction.atomic
def next_stage(attempt_id: int, level: str) -> Puzzle | None:
    """Return one that nobody has seen, since runs are ranked, or None until there is one."""
    attempt = Attempt.objects.select_related("puzzle").filter(pk=attempt_id).first()
    if attempt is None:
        return None
    pool.keep_in_stock(attempt.puzzle.game, level)
    # A stage that was set aside but never reached the log is still this run's.
    stage = attempt.stages.filter(level=level).first()
    if stage is None and (stage := pool.take(pool.Kind(attempt.puzzle.game, level, Use.FREE))):
        attempt.stages.add(stage)
    return stage
