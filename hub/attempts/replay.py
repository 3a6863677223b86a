import json
from collections import deque
from collections.abc import Iterator
from typing import Any, cast

from hub.attempts.models import Attempt, EntryKind
from hub.protocol import Options, Staged


def replay(attempt: Attempt) -> Any:
    """Rebuild the game's state from the stored puzzle and the stored log, and nothing else."""
    return deque(states(attempt), maxlen=1)[0][1]


def states(attempt: Attempt) -> Iterator[tuple[int, Any]]:
    """Yield the clock and the state at the start, and after each entry in the log."""
    game = attempt.puzzle.rules
    state = game.start(attempt.puzzle.spec, Options(hints=attempt.hints_allowed))
    yield 0, state
    if not attempt.log_length:
        return
    log = attempt.log.order_by("position").values_list("kind", "body", "elapsed_ms")
    for kind, body, elapsed_ms in log:
        if kind == EntryKind.DEAL:
            state = cast(Staged[Any], game).deal(state, json.loads(body)).state
        else:
            state = game.apply(state, body).state
        yield elapsed_ms, state
