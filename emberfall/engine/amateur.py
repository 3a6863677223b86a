"""Plays as a person might: well enough to clear a floor, and seldom as well as par."""

from collections.abc import Iterable, Iterator
from random import Random

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.grid import DIRECTIONS, each
from emberfall.engine.line import Line, Turn, play_turn
from emberfall.engine.moves import write_moves
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.search.beam import find_par

NODES = (100, 600)
"""The least and the most thought given to a position. Par had 5,000 for each monster."""
SECOND_THOUGHTS = 0.5
"""The share of turns on which another wind is tried first."""


def amateur_moves(floors: Iterable[ProvedFloor], chance: Random) -> Iterator[str]:
    for move in write_moves([_clear(proved, chance) for proved in floors]):
        if move.startswith("wind") and chance.random() < SECOND_THOUGHTS:
            yield f"wind {chance.choice(DIRECTIONS).name}"
        yield move


def _clear(proved: ProvedFloor, chance: Random) -> Line:
    """Follow par only until a turn taken on a whim leaves a way that a brief search can see."""
    floor, par = proved.floor, proved.par.line
    for followed, turn in enumerate(par):
        whim = _whim(floor, chance)
        after = play_turn(floor, whim).floor
        unharmed = after.outcome is Outcome.PLAYING and after.lanterns == floor.lanterns
        if unharmed and (found := find_par(after, chance.randint(*NODES))):
            return (*par[:followed], whim, *found.line)
        floor = play_turn(floor, turn).floor
    return par


def _whim(floor: Floor, chance: Random) -> Turn:
    """Any wind, and half the time a torch anywhere."""
    tiles = list(each(floor.field.lightable))
    lights = tiles and floor.torches and chance.random() < 0.5
    return Turn.lighting(1 << chance.choice(tiles) if lights else 0, chance.choice(DIRECTIONS))
