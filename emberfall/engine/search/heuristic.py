"""How good an unfinished line looks.

Stacks outweigh all else, so what counts is the largest one the next turn seems to offer. That makes
the beam favour lines that hold their torches and bring the monsters together.
"""

from emberfall.engine.fire import spread
from emberfall.engine.grid import DIRECTIONS, Tiles, shift, widen
from emberfall.engine.search.model import Model, Node

# The share of a stack's points credited for one that is in reach, and for one that is merely
# still possible. Without the second, any early kill would look better than patience.
IN_REACH = 0.4
POSSIBLE = 0.3

# Tie-breakers, in single kills.
FRESH_FLAME = 0.15
SHADE_NEAR_FIRE = 0.3


def evaluate(model: Model, node: Node) -> float | None:
    """Rate a node against others with as many torches. None means that it cannot be won."""
    flames = node.fresh | node.dying
    if not (flames or node.torches):
        return None
    wary = steps = shared = 0
    for here, there in model.next_steps(node):
        if there in (0, here):
            wary |= here
        else:
            shared |= steps & there
            steps |= there
    stack = _stack_in_reach(model, node, wary, steps, shared)
    if stack is None:
        return None
    points = model.stack_points
    alive = node.held.bit_count()
    pressure = (
        FRESH_FLAME * node.fresh.bit_count()
        + SHADE_NEAR_FIRE * (wary & widen(flames, 2)).bit_count()
    )
    return (
        node.score
        + IN_REACH * points[min(stack, alive)]
        + POSSIBLE * points[alive]
        + pressure * points[1]
    )


def _stack_in_reach(
    model: Model, node: Node, wary: Tiles, steps: Tiles, shared: Tiles
) -> int | None:
    """Estimate the next turn's most kills. None means that every wind burns a village.

    `wary` monsters will not walk into fire. The rest want `steps`, and several want `shared`.
    """
    fuel, fresh, dying, _, held, torches, _ = node
    lightable = model.lightable(node)
    best = None
    for wind in DIRECTIONS:
        caught = spread(fresh | dying, wind, fuel, model.brush)
        if caught & model.villages:
            continue
        flames = fresh | caught
        kills = ((held | steps) & flames).bit_count() + (shared & flames).bit_count()
        if torches:
            aims = steps & fuel & ~flames
            exposed = shift(lightable, wind) & held & fuel & ~flames
            prey = (exposed & wary | aims).bit_count() + (shared & aims).bit_count()
            # A torch kills two where brutes meet or queue, or when both of its tiles find prey.
            pairs = aims & (shared | exposed) | shift(aims & lightable, wind) & (aims | wary)
            kills += min(prey, torches + min(torches, pairs.bit_count()))
        if best is None or kills > best:
            best = kills
    return best
