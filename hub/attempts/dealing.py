"""Finds free-play puzzles that a player has not met: to start on, or as a run's next stage."""

from django.db import transaction

from hub.attempts.models import Attempt
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, Use


def unmet_puzzle(player_id: int, game: str, level: str) -> Puzzle | None:
    """Take one from the pool or, when that is dry, one that only other players have had."""
    kind = pool.Kind(game, level, Use.FREE)
    return pool.take(kind) or (
        Puzzle.objects.filter(in_stock=False, **kind._asdict())
        .exclude(attempts__player=player_id)
        .exclude(staged_in__player=player_id)
        .order_by("-pk")
        .first()
    )


@transaction.atomic
def next_stage(attempt_id: int, level: str) -> Puzzle | None:
    attempt = Attempt.objects.select_related("puzzle").filter(pk=attempt_id).first()
    if attempt is None:
        return None
    pool.keep_in_stock(attempt.puzzle.game, level)
    # A stage that was set aside but never reached the log is still this run's.
    stage = attempt.stages.filter(level=level).first()
    if stage is None and (stage := unmet_puzzle(attempt.player_id, attempt.puzzle.game, level)):
        attempt.stages.add(stage)
    return stage
