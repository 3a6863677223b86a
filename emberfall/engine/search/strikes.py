"""Torches that kill at once.

Four torches can be placed in too many ways to try, but those that kill this very turn are few, and
choosing among them is a small covering problem. The answer is a guess, because monsters get in one
another's way, so the search plays each strike to see.
"""

from collections.abc import Iterator

from emberfall.engine.grid import Direction, Tiles, each, shift
from emberfall.engine.search.model import Model, Node

STRIKES_KEPT = 3
"""How many strikes of each size are kept."""


def strikes(
    model: Model, node: Node, steps: list[tuple[Tiles, Tiles]], wind: Direction, lightable: Tiles
) -> Iterator[Tiles]:
    """Yield the deadliest sets of one torch, then of two, and so on."""
    victims_of = _victims_by_torch(model, node, steps, wind, lightable)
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
    model: Model, node: Node, steps: list[tuple[Tiles, Tiles]], wind: Direction, lightable: Tiles
) -> dict[Tiles, Tiles]:
    """Map each torch to the monsters it would add to those that the fire takes anyway."""
    flames = node.fresh | model.catching(node, node.fresh | node.dying, wind)
    spared = [(here, there) for here, there in steps if not (here | there) & flames]
    upwind = wind.opposite
    victims_of: dict[Tiles, Tiles] = {}
    for here, there in spared:
        for torch in (shift(here & node.fuel, upwind), there, shift(there & node.fuel, upwind)):
            if torch & lightable:
                victims_of[torch] = victims_of.get(torch, 0) | here
    for tile in each(shift(model.brush & node.fuel, upwind) & lightable):
        flare = 1 << tile | model.catching(node, 1 << tile, wind)
        victims_of[1 << tile] = sum(here for here, there in spared if (here | there) & flare)
    return victims_of
