"""The Chain: suppose a fire, follow the Singles that it forces, and meet a unit with no place."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campfires.engine.meadow import Meadow, Unit
from campfires.engine.position import Position
from campfires.engine.squares import Squares, each, first

MOST_SINGLES = 2


class Link(NamedTuple):
    """A forced fire: `square` is all that the fires before it leave of `unit`."""

    unit: Unit
    square: int


@dataclass(frozen=True, slots=True)
class Chain:
    supposed: int
    links: tuple[Link, ...]
    emptied: Unit

    @property
    def squares(self) -> Squares:
        """Every square of the units that the argument passes through."""
        squares = self.emptied.squares
        for link in self.links:
            squares |= link.unit.squares
        return squares


def chains_from(
    position: Position, squares: Squares, most_singles: int = MOST_SINGLES
) -> Iterator[Chain]:
    """Yield a chain for each of the open `squares` that one rules out, the shortest first."""
    unlit = position.unlit(position.meadow.units)
    for singles in range(most_singles + 1):
        for square in each(squares):
            if chain := _follow(position.meadow, unlit, square, singles):
                squares &= ~(1 << square)
                yield chain


def _follow(
    meadow: Meadow, unlit: list[tuple[Unit, Squares]], square: int, singles: int
) -> Chain | None:
    """Light `square`, then try every choice of up to `singles` Singles."""
    fire, spared = 1 << square, ~meadow.rules_out[square]
    rest = [(unit, left & spared) for unit, left in unlit if not left & fire]
    for unit, left in rest:
        if not left:
            return Chain(square, (), unit)
    if singles:
        for unit, left in rest:
            if left.bit_count() == 1 and (tail := _follow(meadow, rest, first(left), singles - 1)):
                return Chain(square, (Link(unit, tail.supposed), *tail.links), tail.emptied)
    return None
