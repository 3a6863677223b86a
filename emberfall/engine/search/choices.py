"""The turns worth trying from a node."""

from collections.abc import Iterator

from emberfall.engine.grid import DIRECTIONS, Direction, Tiles, each, shift, widen
from emberfall.engine.search.model import Model, Node
from emberfall.engine.search.strikes import strikes

HERDING_RANGE = 3
"""A torch further than this from every monster seldom matters once the floor is under way."""


def choices(
    model: Model, node: Node, *, one_in: int, offset: int
) -> Iterator[tuple[Direction, Tiles]]:
    """Yield winds with the tiles to light: none, a strike, or one torch that herds.

    Neighbouring herding torches do much the same, so only `one_in` so many is tried. Nodes given
    different offsets try different ones.
    """
    steps = model.next_steps(node)
    nearby = widen(node.held, HERDING_RANGE)
    flames = node.fresh | node.dying
    for wind in DIRECTIONS:
        threatening = shift(model.villages, wind.opposite)
        if threatening & flames:
            continue
        if flames or wind is DIRECTIONS[0]:  # With no fire, one wind is as good as another.
            yield wind, 0
        if node.torches:
            lightable = model.lightable(node) & ~threatening
            offset += 1
            herding = [1 << tile for tile in each(lightable & nearby)][offset % one_in :: one_in]
            for lit in dict.fromkeys([*strikes(model, node, steps, wind, lightable), *herding]):
                yield wind, lit
