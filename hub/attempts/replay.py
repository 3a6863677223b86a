from typing import Any

from hub.attempts.models import Attempt
from hub.protocol import Options


def replay(attempt: Attempt) -> Any:
    """Rebuild the game's state from the stored puzzle and the stored log, and nothing else."""
    game = attempt.puzzle.rules
    state = game.start(attempt.puzzle.spec, Options(hints=attempt.hints_allowed))
    if attempt.log_length:
        for body in attempt.log.order_by("position").values_list("body", flat=True):
            state = game.apply(state, body).state
    return state
