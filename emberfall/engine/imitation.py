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
"""The least and the most nodes searched from a position. Par had over 12,000."""
WIND_CHANGES = 0.5
"""The share of turns on which another wind is tried first."""


def imitation_moves(floors: Iterable[ProvedFloor], rng: Random) -> Iterator[str]:
    for move in write_moves([_clear(proved, rng) for proved in floors]):
        if move.startswith("wind") and rng.random() < WIND_CHANGES:
            yield f"wind {rng.choice(DIRECTIONS).name}"
        yield move


def _clear(proved: ProvedFloor, rng: Random) -> Line:
    """Follow par only until a random turn leaves a way that a brief search can see."""
    floor, par = proved.floor, proved.par.line
    for followed, turn in enumerate(par):
        detour = _random_turn(floor, rng)
        after = play_turn(floor, detour).floor
        unharmed = after.outcome is Outcome.PLAYING and after.lanterns == floor.lanterns
        if unharmed and (found := find_par(after, rng.randint(*NODES))):
            return (*par[:followed], detour, *found.line)
        floor = play_turn(floor, turn).floor
    return par


def _random_turn(floor: Floor, rng: Random) -> Turn:
    """Any wind, and half the time a torch anywhere."""
    tiles = list(each(floor.field.lightable))
    lights = tiles and floor.torches and rng.random() < 0.5
    return Turn.lighting(1 << rng.choice(tiles) if lights else 0, rng.choice(DIRECTIONS))
