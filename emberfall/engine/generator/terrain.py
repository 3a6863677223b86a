"""Laying stone. Each landscape gives the brutes' ways and the fire's paths a different shape."""

from collections.abc import Callable

from emberfall.engine.generator.rng import Rng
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


def lay_stone(rng: Rng) -> Tiles:
    """Draw a landscape whose open ground is all in one piece."""
    landscape = rng.choose(_LANDSCAPES)
    while True:
        stone = landscape(rng)
        if stone.bit_count() in STONES and _is_connected(FIELD & ~stone):
            return stone


def _ridge(rng: Rng) -> Tiles:
    """A wall from edge to edge, crossed by two passes."""
    if rng.one_in(2):
        wall = _wall(1 << tile_at(0, rng.between(3, 5)), Direction.S, HEIGHT)
    else:
        wall = _wall(1 << tile_at(rng.between(2, 4), 0), Direction.E, WIDTH)
    first = 1 << rng.tile(wall)
    second = 1 << rng.tile(wall & ~widen(first, 2))
    return _scatter(rng, wall & ~(first | second), rng.between(2, 4))


def _old_walls(rng: Rng) -> Tiles:
    """The corners of fallen buildings."""
    stone = 0
    for _ in range(rng.between(2, 3)):
        corner = 1 << rng.tile(_INLAND)
        stone |= _wall(corner, rng.choose((Direction.N, Direction.S)), rng.between(2, 3))
        stone |= _wall(corner, rng.choose((Direction.E, Direction.W)), rng.between(2, 3))
    return stone


def _crags(rng: Rng) -> Tiles:
    """A few solid outcrops."""
    stone = 0
    for _ in range(rng.between(3, 4)):
        crag = 1 << rng.tile(FIELD & ~widen(stone, 2) or FIELD)
        for _ in range(rng.between(1, 3)):
            crag |= 1 << rng.tile(widen(crag) & ~crag)
        stone |= crag
    return stone


def _canyon(rng: Rng) -> Tiles:
    """Spurs from opposite edges, which make the ways wind."""
    north, south = rng.choose(((2, 5), (2, 6), (3, 6), (5, 2), (6, 2), (6, 3)))
    stone = _wall(1 << tile_at(0, north), Direction.S, rng.between(3, 4))
    stone |= _wall(1 << tile_at(HEIGHT - 1, south), Direction.N, rng.between(3, 4))
    return _scatter(rng, stone, rng.between(1, 3))


def _garden(rng: Rng) -> Tiles:
    """Short walls, each with a twin in the mirror or across the centre."""
    half = 0
    for _ in range(rng.between(2, 4)):
        half |= _wall(1 << rng.tile(FIELD), rng.choose(DIRECTIONS), rng.between(1, 3))
    turned = rng.one_in(2)
    return half | gather(
        tile_at(HEIGHT - 1 - row if turned else row, WIDTH - 1 - column)
        for row, column in map(position, each(half))
    )


_LANDSCAPES: tuple[Callable[[Rng], Tiles], ...] = (_ridge, _old_walls, _crags, _canyon, _garden)


def _wall(start: Tiles, direction: Direction, length: int) -> Tiles:
    wall = start
    for _ in range(length - 1):
        wall |= shift(wall, direction)
    return wall


def _scatter(rng: Rng, stone: Tiles, boulders: int) -> Tiles:
    for _ in range(boulders):
        stone |= 1 << rng.tile(FIELD & ~widen(stone))
    return stone


def _is_connected(ground: Tiles) -> bool:
    return sum(rings(1 << next(each(ground)), ground)) == ground
