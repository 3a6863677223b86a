"""Plays a floor out as a hasty person would: a few ideas a turn, and no going back."""

from random import Random

from emberfall.engine.floor import Floor
from emberfall.engine.line import Line, Turn
from emberfall.engine.search.choices import choices
from emberfall.engine.search.heuristic import evaluate
from emberfall.engine.search.model import Model, Node

IDEAS = 8
"""The turns tried from each position."""
HERDING = 12
"""One herding torch in this many is thought of."""
TORCH_WORTH = 2.5
"""In single kills. Without it every torch would go at the first chance."""


def play_out(floor: Floor, rng: Random) -> tuple[Line, int]:
    """Return a line, and the nodes that it took. It stops short if it sees no way on."""
    model = Model(floor)
    line: list[Turn] = []
    node = model.root
    while node.monsters and len(line) < floor.nightfall:
        ideas = list(choices(model, node, one_in=HERDING, offset=rng.randrange(HERDING)))
        rated = [
            (rating, after, Turn.lighting(lit, wind))
            for wind, lit in rng.sample(ideas, min(IDEAS, len(ideas)))
            if (after := model.play(node, wind, lit)) and (rating := _rate(model, after))
        ]
        if not rated:
            break
        _, node, turn = max(rated, key=lambda idea: idea[0])
        line.append(turn)
    return tuple(line), model.nodes


def _rate(model: Model, node: Node) -> float | None:
    if not node.monsters:
        return float("inf")
    rating = evaluate(model, node)
    return rating and rating + TORCH_WORTH * node.torches * model.stack_points[1]
