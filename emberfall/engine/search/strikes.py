"""Torches that kill at once.

Four torches can be placed in too many ways to try, but those that kill this very turn are few, and
choosing among them is a small covering problem. The answer is a guess, because monsters get in one
another's way, so the search plays each strike to see.
"""

from collections.abc import Iterator

from emberfall.engine.grid import Direction, Tiles, shift
from emberfall.engine.monsters import Ways
from emberfall.engine.search.model import Node

STRIKES_KEPT = 3
"""How many strikes of each size are kept."""


def strikes(node: Node, ways: Ways, wind: Direction, lightable: Tiles) -> Iterator[Tiles]:
    """Yield the deadliest sets of one torch, then of two, and so on."""
    victims_of = _victims_by_torch(node, ways, wind, lightable)
    best: dict[Tiles, Tiles] = {0: 0}
    for _ in range(node.torches):
        larger = {
            lit | torch: dead | victims
            for lit, dead in best.items()
            for torch, victims in victims_of.items()
            if victims & ~dead
        }
        best = dict(
            sorted(larger.items(), key=lambda strike: -strike[1].bit_count())[:STRIKES_KEPT]
        )
        yield from best


def _victims_by_torch(
    node: Node, ways: Ways, wind: Direction, lightable: Tiles
) -> dict[Tiles, Tiles]:
    """Map each torch to the monsters it would add to those that the fire takes anyway."""
    flames = node.fresh | shift(node.fresh | node.dying, wind) & node.grass
    upwind = wind.opposite
    victims_of: dict[Tiles, Tiles] = {}
    for tile in node.monsters:
        here = 1 << tile
        steps = () if here & node.shades else ways[tile]
        there = 1 << steps[0] if steps else 0
        if (here | there) & flames:
            continue
        for torch in (shift(here, upwind), there, shift(there & node.grass, upwind)):
            if torch & lightable:
                victims_of[torch] = victims_of.get(torch, 0) | here
    return victims_of
