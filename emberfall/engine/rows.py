"""A field as text: seven rows of nine symbols."""

from collections import defaultdict
from collections.abc import Sequence

from emberfall.engine.errors import Malformed
from emberfall.engine.field import Field, number_monsters
from emberfall.engine.grid import HEIGHT, WIDTH, Tiles, each, position, tile_at
from emberfall.engine.monsters import HABITS

GROUND = {
    "#": "stone",
    "V": "villages",
    "r": "ruins",
    "*": "brush",
    "~": "water",
    "F": "fresh",
    "f": "dying",
    "x": "ash",
}
"""Each symbol's set in a `Field`."""
KINDS = {habits.symbol: kind for kind, habits in HABITS.items()}
SYMBOLS = (".", *GROUND, *KINDS)


def read_field(rows: Sequence[str]) -> Field:
    """Read a field whose monsters all stand on grass."""
    if len(rows) != HEIGHT:
        raise Malformed(f"A field has {HEIGHT} rows, not {len(rows)}.")
    tiles: defaultdict[str, Tiles] = defaultdict(int)
    for row, text in enumerate(rows):
        if len(text) != WIDTH:
            raise Malformed(f"Row {row} has {len(text)} tiles instead of {WIDTH}.")
        for column, symbol in enumerate(text):
            if symbol not in SYMBOLS:
                raise Malformed(
                    f"Tile [{row}, {column}] is {symbol!r}, not one of {' '.join(SYMBOLS)}."
                )
            tiles[symbol] |= 1 << tile_at(row, column)
    kinds = {tile: kind for symbol, kind in KINDS.items() for tile in each(tiles[symbol])}
    ground = {name: tiles[symbol] for symbol, name in GROUND.items()}
    return Field(**ground, monsters=number_monsters(kinds))


def draw_ground(field: Field) -> list[str]:
    """Draw the tiles alone, including those under monsters."""
    return _draw(_ground(field))


def draw_field(field: Field) -> list[str]:
    """Draw the tiles with the monsters over them."""
    return _draw(_ground(field) | {symbol: field.held_by(kind) for symbol, kind in KINDS.items()})


def _ground(field: Field) -> dict[str, Tiles]:
    return {symbol: getattr(field, name) for symbol, name in GROUND.items()}


def _draw(layers: dict[str, Tiles]) -> list[str]:
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for symbol, tiles in layers.items():
        for row, column in map(position, each(tiles)):
            rows[row][column] = symbol
    return ["".join(row) for row in rows]
