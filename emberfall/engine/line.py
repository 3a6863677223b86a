"""A line of play: the player's choices on one floor, turn by turn."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from emberfall.engine.blaze import Resolved, blaze
from emberfall.engine.floor import Floor
from emberfall.engine.grid import Direction, Tiles, each, gather, position, tile_at
from hub.protocol import IllegalMove, Text


class Turn(NamedTuple):
    wind: Direction
    light: tuple[tuple[int, int], ...] = ()
    """Rows and columns rather than tiles, since a file may name a place off the field."""

    @classmethod
    def lighting(cls, tiles: Tiles, wind: Direction) -> "Turn":
        return cls(wind, tuple((row, column) for row, column in map(position, each(tiles))))

    @property
    def tiles(self) -> Tiles:
        return gather(tile_at(*place) for place in self.light) if self.light else 0

    def to_json(self) -> dict[str, Any]:
        return {"wind": self.wind.name, "light": [list(place) for place in self.light]}


Line: TypeAlias = tuple[Turn, ...]


class Par(NamedTuple):
    """The best score found for a floor, bonus included, and the line that earns it."""

    score: int
    line: Line


def play_turn(floor: Floor, turn: Turn) -> Resolved:
    floor = floor.set_wind(turn.wind)
    for row, column in turn.light:
        floor = floor.light(row, column)
    return blaze(floor)


def play_line(floor: Floor, line: Iterable[Turn]) -> Iterator[Resolved]:
    """Yield each turn's result. A refusal names the turn, counted from 1."""
    for number, turn in enumerate(line, start=1):
        try:
            resolved = play_turn(floor, turn)
        except IllegalMove as refusal:
            raise IllegalMove(
                Text("turn {number}: {reason}", number=number, reason=refusal.reason)
            ) from refusal
        yield resolved
        floor = resolved.floor


def largest_stack(floor: Floor, line: Line) -> int:
    """The most that any one of its turns kills."""
    return max(len(resolved.killed) for resolved in play_line(floor, line))
