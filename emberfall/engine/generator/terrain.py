"""Standing an idea's shape on the field, and laying the rest of the ground round it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from emberfall.engine.field import Field
from emberfall.engine.fire import spread
from emberfall.engine.generator.depths import Depth
from emberfall.engine.generator.ideas import Point, Shape
from emberfall.engine.generator.rng import Rng
from emberfall.engine.grid import (
    DIRECTIONS,
    FIELD,
    NEIGHBOURS,
    Direction,
    Tile,
    Tiles,
    each,
    gather,
    on_field,
    position,
    rings,
    shift,
    tile_at,
    widen,
)
from emberfall.engine.line import Line, Turn

STONES = (9, 14)
"""Fewer leave nowhere to corner a shade; more leave the fire no room to run."""
_INLAND = gather(tile for tile, around in NEIGHBOURS.items() if len(around) == 4)


def lay_ground(rng: Rng, shape: Shape, depth: Depth) -> tuple[Field, Line] | None:
    """Return a field with no monsters yet, and the turns that take a fire along the course."""
    stone, course, clear = _stand(rng, shape)
    stone = _add_boulders(rng, stone, clear, rng.between(*STONES) - 2 * depth.has_water)
    field = Field(stone=stone)
    winds = [Direction(there - here) for here, there in pairwise(course)]
    if depth.has_water:
        field = replace(field, water=_stream(rng, field.grass & ~clear))
    if depth.has_brush:
        met = rng.below(len(winds))
        thicket = _strip(course[met + 1], winds[met].across[0], 2)
        thicket |= _strip(rng.tile(field.grass), rng.choose(DIRECTIONS), 1)
        field = replace(field, brush=thicket & field.grass & ~(1 << course[0]))
    villages = _villages(rng, field.grass & ~_burnt(field, course[0], winds) & ~clear)
    if not villages or not _is_connected(field.walkable):
        return None
    line = (Turn.lighting(1 << course[0], winds[0]), *map(Turn, winds[1:]))
    return replace(field, villages=villages), line


class _Frame(NamedTuple):
    row: int
    column: int
    down: int
    across: int
    is_upright: bool

    def place(self, points: Iterable[Point]) -> list[Tile]:
        turned = [(x, y) if self.is_upright else (y, x) for x, y in points]
        places = [(self.row + self.down * x, self.column + self.across * y) for x, y in turned]
        return [tile_at(*each) for each in places if on_field(*each)]


def _stand(rng: Rng, shape: Shape) -> tuple[Tiles, list[Tile], Tiles]:
    """Return the shape's stone, its course and all its open ground, at a place where they fit."""
    needed = [*shape.course, *shape.clear]
    while True:
        row, column = position(rng.tile(FIELD))
        frame = _Frame(row, column, rng.choose((-1, 1)), rng.choose((-1, 1)), rng.one_in(2))
        if len(clear := frame.place(needed)) == len(needed):
            return gather(frame.place(shape.stone)), frame.place(shape.course), gather(clear)


def _add_boulders(rng: Rng, stone: Tiles, clear: Tiles, total: int) -> Tiles:
    while stone.bit_count() < total and (room := FIELD & ~(widen(stone) | clear)):
        boulder = 1 << rng.tile(room)
        if rng.one_in(2):
            boulder |= shift(boulder, rng.choose(DIRECTIONS)) & room
        stone |= boulder
    return stone


def _strip(middle: Tile, direction: Direction, reach: int) -> Tiles:
    strip = 1 << middle
    for _ in range(reach):
        strip |= shift(strip, direction) | shift(strip, direction.opposite)
    return strip


def _stream(rng: Rng, room: Tiles) -> Tiles:
    """Water that winds one way for as far as it can, up to seven tiles, mostly inland."""
    water = 0
    for _ in range(4):
        flow = rng.choose(DIRECTIONS)
        reach = head = 1 << rng.tile(room)
        banks = 0
        while head and reach.bit_count() < 7:
            ways = [flow, *flow.across] if rng.below(3) else [*flow.across, flow]
            onward = (shift(head, way) & room & ~(reach | banks) for way in ways)
            head, banks = next(filter(None, onward), 0), banks | widen(head)
            reach |= head
        water = max(water, reach, key=lambda tiles: (tiles & _INLAND).bit_count())
    return water


def _burnt(field: Field, torch: Tile, winds: list[Direction]) -> Tiles:
    burnt = fresh = 1 << torch
    dying = 0
    for wind in winds:
        fresh, dying = spread(fresh | dying, wind, field.fuel & ~burnt, field.brush), fresh
        burnt |= fresh
    return burnt


def _villages(rng: Rng, room: Tiles) -> Tiles:
    """Two or three, near one another but never side by side. None if they do not fit."""
    villages = 1 << rng.tile(room)
    for _ in range(rng.between(1, 2)):
        if not (near := room & widen(villages, 3) & ~widen(villages)):
            return 0
        villages |= 1 << rng.tile(near)
    return villages


def _is_connected(ground: Tiles) -> bool:
    return sum(rings(1 << next(each(ground)), ground)) == ground
