import json
from typing import Any, cast

from hub.attempts.models import Attempt, EntryKind
from hub.protocol import Options, Staged


def replay(attempt: Attempt) -> Any:
    """Rebuild the game's state from the stored puzzle and the stored log, and nothing else."""
    game = attempt.puzzle.rules
    state = game.start(attempt.puzzle.spec, Options(hints=attempt.hints_allowed))
    log = attempt.log.order_by("position").values_list("kind", "body") if attempt.log_length else ()
    for kind, body in log:
        if kind == EntryKind.DEAL:
            state = cast(Staged[Any], game).deal(state, json.loads(body)).state
        else:
            state = game.apply(state, body).state
    return state
