"""How hard a floor is, from 0 to 100, by how three kinds of player fare on it."""

from statistics import mean

from emberfall.engine.floor import Floor
from emberfall.engine.generator.rng import Rng
from emberfall.engine.search.beam import find_par
from emberfall.engine.search.playout import play_greedily, play_hastily

HASTY_POINTS, GREEDY_POINTS, SEARCH_POINTS = 60, 15, 25
HASTY_TRIES = 12
ROUT = 3
"""A hasty try that leaves this many monsters is as bad as any."""
SEARCH_NODES = 2_000


def rate(floor: Floor, par: int, rng: Rng) -> int | None:
    """None if none of them clears it, since it may then have only its one intended line."""
    survivors = [play_hastily(floor, rng.below).survivors for _ in range(HASTY_TRIES)]
    greedy = play_greedily(floor).survivors
    found = find_par(floor, SEARCH_NODES)
    if not found and greedy and all(survivors):
        return None
    # A line that clears a floor seldom scores under half of par.
    shortfall = min(1, max(0, 2 - 2 * found.score / par)) if found else 1
    return round(
        HASTY_POINTS * mean(min(each, ROUT) for each in survivors) / ROUT
        + GREEDY_POINTS * bool(greedy)
        + SEARCH_POINTS * shortfall
    )
