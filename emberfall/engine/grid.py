"""The geometry of the 9 × 7 field.

A set of tiles is an integer with one bit a tile, so the whole fire moves in a single shift. Each
row ends in a spare bit: a flame blown off the side lands there instead of on the next row.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TypeAlias

Tile: TypeAlias = int
"""The index of a tile's bit. Ascending order is reading order."""

Tiles: TypeAlias = int
"""A set of tiles."""

WIDTH = 9
HEIGHT = 7
_STRIDE = WIDTH + 1


class Direction(Enum):
    """In the order that breaks ties. A wind is named for where it blows to."""

    N = -_STRIDE
    E = 1
    S = _STRIDE
    W = -1

    def __init__(self, offset: int) -> None:
        self.offset = offset  # the search reads this often, and `value` is a slow property

    @property
    def opposite(self) -> "Direction":
        return _BY_OFFSET[-self.offset]

    @property
    def across(self) -> tuple["Direction", "Direction"]:
        """The two at right angles to it."""
        step = _STRIDE if abs(self.offset) == 1 else 1
        return _BY_OFFSET[-step], _BY_OFFSET[step]


DIRECTIONS = tuple(Direction)
_BY_OFFSET = {direction.offset: direction for direction in DIRECTIONS}


def on_field(row: int, column: int) -> bool:
    return 0 <= row < HEIGHT and 0 <= column < WIDTH


def tile_at(row: int, column: int) -> Tile:
    return row * _STRIDE + column


def position(tile: Tile) -> list[int]:
    """Return `[row, column]`, the form that files, views and messages use."""
    return list(divmod(tile, _STRIDE))


def gather(tiles: Iterable[Tile]) -> Tiles:
    gathered = 0
    for tile in tiles:
        gathered |= 1 << tile
    return gathered


def each(tiles: Tiles) -> Iterator[Tile]:
    """Yield the tiles of a set in reading order."""
    while tiles:
        lowest = tiles & -tiles
        yield lowest.bit_length() - 1
        tiles ^= lowest


FIELD: Tiles = gather(tile_at(row, column) for row in range(HEIGHT) for column in range(WIDTH))


def shift(tiles: Tiles, direction: Direction) -> Tiles:
    offset = direction.offset
    return (tiles << offset if offset > 0 else tiles >> -offset) & FIELD


def widen(tiles: Tiles, steps: int = 1) -> Tiles:
    """Return every tile within `steps` of the set, whatever lies between."""
    for _ in range(steps):
        tiles = (tiles | tiles << 1 | tiles >> 1 | tiles << _STRIDE | tiles >> _STRIDE) & FIELD
    return tiles


def distance(one: Tile, other: Tile) -> int:
    """As the crow flies along rows and columns."""
    return abs(one // _STRIDE - other // _STRIDE) + abs(one % _STRIDE - other % _STRIDE)


def rings(start: Tiles, ground: Tiles) -> list[Tiles]:
    """Group `ground` by walking distance from `start`, leaving out what cannot be reached."""
    found = []
    ring = start
    while ring:
        found.append(ring)
        ground &= ~ring
        ring = (ring << 1 | ring >> 1 | ring << _STRIDE | ring >> _STRIDE) & ground
    return found


NEIGHBOURS: dict[Tile, tuple[Tile, ...]] = {
    tile: tuple(tile + way.offset for way in DIRECTIONS if shift(1 << tile, way))
    for tile in each(FIELD)
}
"""In the order that breaks ties."""

WITHIN: dict[Tile, tuple[Tiles, ...]] = {
    tile: tuple(widen(1 << tile, steps) for steps in range(WIDTH + HEIGHT - 1))
    for tile in each(FIELD)
}
"""`WITHIN[tile][n]` holds the tiles at a Manhattan distance of at most n."""
