"""The first solver: an exhaustive search that always branches on the tightest unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from campfires.engine.grid import Answer
from campfires.engine.meadow import Meadow
from campfires.engine.squares import Squares, each

NODES = 1_000_000
"""A few seconds on the largest boards."""


class OutOfNodes(Exception):
    """The search spent its budget before it could tell."""


@dataclass(slots=True)
class Search:
    rules_out: Sequence[Squares]
    """For each square, those that cannot hold a fire as well."""
    nodes_left: int = NODES

    def placings(self, units: list[Squares], fires: Squares = 0) -> Iterator[Squares]:
        """Yield every way to light one fire in each unit, given as its open squares."""
        if not units:
            yield fires
            return
        for square in each(min(units, key=int.bit_count)):
            self.nodes_left -= 1
            if self.nodes_left < 0:
                raise OutOfNodes
            fire, spared = 1 << square, ~self.rules_out[square]
            rest = [unit & spared for unit in units if not unit & fire]
            if all(rest):
                yield from self.placings(rest, fires | fire)


def solve(meadow: Meadow, nodes: int = NODES) -> list[Answer]:
    """Return the meadow's answers, stopping at two."""
    placings = Search(meadow.rules_out, nodes).placings([unit.squares for unit in meadow.units])
    return [meadow.grid.answer(fires) for fires in islice(placings, 2)]
