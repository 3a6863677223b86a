"""The kinds of monster, and where each chooses to step.

The rules and the search both move monsters through `HABITS`, so a new kind is a row there, and a
function if it steps in a new way. static/emberfall/rules/monsters.js has the same table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from emberfall.engine.grid import NEIGHBOURS, WITHIN, Tile, Tiles, rings


class Kind(StrEnum):
    BRUTE = "brute"
    SHADE = "shade"
    TROLL = "troll"
    HOUND = "hound"


@dataclass(slots=True)
class Surroundings:
    """The field as a monster about to move sees it, but for the other monsters."""

    villages: Tiles
    walkable: Tiles
    """All but stone and ash."""
    stoneless: Tiles
    flames: Tiles
    refuge: Tiles
    """Grass, brush and ruins."""


class Ways(dict[Tile, tuple[Tile, ...]]):
    """For each tile, the steps that lead soonest to a village, in order of preference.

    Tiles are worked out when first asked for, since monsters stand on few of them.
    """

    __slots__ = ("_rings",)

    def __init__(self, villages: Tiles, ground: Tiles) -> None:
        self._rings = rings(villages, ground)

    def __missing__(self, tile: Tile) -> tuple[Tile, ...]:
        around = WITHIN[tile][1]
        steps: tuple[Tile, ...] = ()
        for ring in self._rings:
            if ring & around:
                steps = tuple([step for step in NEIGHBOURS[tile] if ring >> step & 1])
                break
        self[tile] = steps
        return steps


ways_over = lru_cache(maxsize=2048)(Ways)


def march(tile: Tile, around: Surroundings, held: Tiles) -> Tile:
    for step in ways_over(around.villages, around.walkable)[tile]:
        if not held >> step & 1:
            return step
    return tile


def march_over_ash(tile: Tile, around: Surroundings, held: Tiles) -> Tile:
    steps = ways_over(around.villages, around.stoneless)[tile]
    return next((step for step in steps if not held >> step & 1), tile)


def flee(tile: Tile, around: Surroundings, held: Tiles) -> Tile:
    if not (flames := around.flames):
        return tile
    within = WITHIN[tile]
    distance = 1
    while not within[distance] & flames:
        distance += 1
    free = around.refuge & ~held
    # A step gains one tile at most, so the first that gains anything is as good as any.
    for step in NEIGHBOURS[tile]:
        if free >> step & 1 and not WITHIN[step][distance] & flames:
            return step
    return tile


@dataclass(frozen=True, slots=True)
class Habits:
    symbol: str
    step: Callable[[Tile, Surroundings, Tiles], Tile]
    """Given its tile and the tiles that monsters hold. It returns its own tile to stay."""
    walks_into_fire: bool = False
    """And dies there. Any other kind dies only when fire spreads to it."""
    stamps: bool = False
    """A flame that it steps on turns to ash."""


HABITS = {
    Kind.BRUTE: Habits("B", march, walks_into_fire=True),
    Kind.SHADE: Habits("S", flee),
    Kind.TROLL: Habits("T", march, stamps=True),
    Kind.HOUND: Habits("H", march_over_ash, walks_into_fire=True),
}
