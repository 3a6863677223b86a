"""What a benchmark's racer plays, and what is noted as it does."""

import random
from dataclasses import dataclass, field

from hub.protocol import Json

FEWEST_MOVES, MOST_MOVES = 32, 56


def moves_for(spec: Json, chance: random.Random) -> list[str]:
    """A solve as a person would tap it: ash here and there, and two taps for each fire."""
    size = len(spec["rows"])
    fires = [row * size + column for row, column in enumerate(spec["solution"])]
    others = [square for square in range(size * size) if square not in fires]
    wanted = chance.randint(FEWEST_MOVES, MOST_MOVES) - 2 * size
    ashes = chance.sample(others, min(wanted, len(others)))
    *early, last = chance.sample(fires, size)
    gestures = [[f"ash {square}"] for square in ashes]
    gestures += [[f"ash {square}", f"fire {square}"] for square in early]
    chance.shuffle(gestures)
    return [*(move for gesture in gestures for move in gesture), f"ash {last}", f"fire {last}"]


@dataclass
class Part:
    """One racer's part in a run."""

    id: int
    """How rivals are told of this racer."""
    moves: list[str]
    starts_at: float
    """On the wall clock."""
    play_path: str
    feed_path: str | None
    cookie: str = ""
    presses_start: bool = False


@dataclass
class Notes:
    sent: int = 0
    ack_seconds: list[float] = field(default_factory=list)
    progress_seconds: list[float] = field(default_factory=list)
    lit_at: dict[tuple[int, int], float] = field(default_factory=dict)
    """When each racer sent the move that took them to each progress."""
