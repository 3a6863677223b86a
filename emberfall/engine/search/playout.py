"""Weak players, who look one turn ahead and never go back. Each stops if it sees no way on."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from emberfall.engine.floor import Floor
from emberfall.engine.grid import Direction, Tiles
from emberfall.engine.line import Line, Turn
from emberfall.engine.search.choices import choices
from emberfall.engine.search.heuristic import evaluate
from emberfall.engine.search.model import Model, Node

IDEAS = 8
"""The turns that a hasty player tries from each position."""
HERDING = 12
"""One herding torch in this many occurs to them."""
TORCH_WORTH = 2.5
"""In single kills. Without it every torch would go at the first chance."""


class Playout(NamedTuple):
    line: Line
    survivors: int
    nodes: int


def play_hastily(floor: Floor, below: Callable[[int], int]) -> Playout:
    """Try a few turns at random, and take the one that looks best, as a hurried person would."""
    model = Model(floor)

    def ideas(node: Node) -> list[tuple[Direction, Tiles]]:
        found = list(choices(model, node, one_in=HERDING, offset=below(HERDING)))
        return [found.pop(below(len(found))) for _ in range(min(IDEAS, len(found)))]

    def rate(node: Node) -> float | None:
        rating = evaluate(model, node) if node.held else float("inf")
        return rating and rating + TORCH_WORTH * node.torches * model.stack_points[1]

    return _play_out(model, floor.nightfall, ideas, rate)


def play_greedily(floor: Floor) -> Playout:
    """Kill the most each turn that keeps every lantern, with the fewest torches that do."""
    model = Model(floor)

    def rate(node: Node) -> float:
        return node.score + node.torches / 10 + node.fresh.bit_count() / 1000

    return _play_out(model, floor.nightfall, lambda x: choices(model, x, one_in=1, offset=0), rate)


def _play_out(
    model: Model,
    nightfall: int,
    ideas: Callable[[Node], Iterable[tuple[Direction, Tiles]]],
    rate: Callable[[Node], float | None],
) -> Playout:
    line: list[Turn] = []
    node = model.root
    while node.held and (node.torches or node.fresh or node.dying) and len(line) < nightfall:
        rated = [
            (rating, after, wind, lit)
            for wind, lit in ideas(node)
            if (after := model.play(node, wind, lit)) and (rating := rate(after)) is not None
        ]
        if not rated:
            break
        _, node, wind, lit = max(rated, key=lambda idea: idea[0])
        line.append(Turn.lighting(lit, wind))
    return Playout(tuple(line), node.held.bit_count(), model.nodes)
