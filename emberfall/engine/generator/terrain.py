"""Laying stone. Each landscape gives the brutes' ways and the fire's paths a different shape."""

from collections.abc import Callable

from emberfall.engine.generator.dice import Dice
from emberfall.engine.grid import (
    DIRECTIONS,
    FIELD,
    HEIGHT,
    WIDTH,
    Direction,
    Tiles,
    each,
    gather,
    position,
    rings,
    shift,
    tile_at,
    widen,
)

STONES = range(7, 15)
"""Fewer leave nowhere to corner a shade; more leave the fire no room to run."""

_INLAND = gather(
    tile_at(row, column) for row in range(1, HEIGHT - 1) for column in range(1, WIDTH - 1)
)


def lay_stone(dice: Dice) -> Tiles:
    """Draw a landscape whose open ground is all in one piece."""
    landscape = dice.choose(_LANDSCAPES)
    while True:
        stone = landscape(dice)
        if stone.bit_count() in STONES and _is_connected(FIELD & ~stone):
            return stone


def _ridge(dice: Dice) -> Tiles:
    """A wall from edge to edge, crossed by two passes."""
    if dice.one_in(2):
        wall = _wall(1 << tile_at(0, dice.between(3, 5)), Direction.S, HEIGHT)
    else:
        wall = _wall(1 << tile_at(dice.between(2, 4), 0), Direction.E, WIDTH)
    first = 1 << dice.tile(wall)
    second = 1 << dice.tile(wall & ~widen(first, 2))
    return _scatter(dice, wall & ~(first | second), dice.between(2, 4))


def _old_walls(dice: Dice) -> Tiles:
    """The corners of fallen buildings."""
    stone = 0
    for _ in range(dice.between(2, 3)):
        corner = 1 << dice.tile(_INLAND)
        stone |= _wall(corner, dice.choose((Direction.N, Direction.S)), dice.between(2, 3))
        stone |= _wall(corner, dice.choose((Direction.E, Direction.W)), dice.between(2, 3))
    return stone


def _crags(dice: Dice) -> Tiles:
    """A few solid outcrops."""
    stone = 0
    for _ in range(dice.between(3, 4)):
        crag = 1 << dice.tile(FIELD & ~widen(stone, 2) or FIELD)
        for _ in range(dice.between(1, 3)):
            crag |= 1 << dice.tile(widen(crag) & ~crag)
        stone |= crag
    return stone


def _canyon(dice: Dice) -> Tiles:
    """Spurs from opposite edges, which make the ways wind."""
    north, south = dice.choose(((2, 5), (2, 6), (3, 6), (5, 2), (6, 2), (6, 3)))
    stone = _wall(1 << tile_at(0, north), Direction.S, dice.between(3, 4))
    stone |= _wall(1 << tile_at(HEIGHT - 1, south), Direction.N, dice.between(3, 4))
    return _scatter(dice, stone, dice.between(1, 3))


def _garden(dice: Dice) -> Tiles:
    """Short walls, each with a twin in the mirror or across the centre."""
    half = 0
    for _ in range(dice.between(2, 4)):
        half |= _wall(1 << dice.tile(FIELD), dice.choose(DIRECTIONS), dice.between(1, 3))
    turned = dice.one_in(2)
    return half | gather(
        tile_at(HEIGHT - 1 - row if turned else row, WIDTH - 1 - column)
        for row, column in map(position, each(half))
    )


_LANDSCAPES: tuple[Callable[[Dice], Tiles], ...] = (_ridge, _old_walls, _crags, _canyon, _garden)


def _wall(start: Tiles, direction: Direction, length: int) -> Tiles:
    wall = start
    for _ in range(length - 1):
        wall |= shift(wall, direction)
    return wall


def _scatter(dice: Dice, stone: Tiles, boulders: int) -> Tiles:
    for _ in range(boulders):
        stone |= 1 << dice.tile(FIELD & ~widen(stone))
    return stone


def _is_connected(ground: Tiles) -> bool:
    return sum(rings(1 << next(each(ground)), ground)) == ground
