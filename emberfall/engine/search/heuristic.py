"""How good an unfinished line looks.

Stacks outweigh all else, so what counts is the largest one the next turn seems to offer. That makes
the beam favour lines that hold their torches and bring the monsters together.
"""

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
    stack = _stack_in_reach(model, node) if flames or node.torches else None
    if stack is None:
        return None
    points = model.stack_points
    alive = len(node.monsters)
    pressure = (
        FRESH_FLAME * node.fresh.bit_count()
        + SHADE_NEAR_FIRE * (node.shades & widen(flames, 2)).bit_count()
    )
    return (
        node.score
        + IN_REACH * points[min(stack, alive)]
        + POSSIBLE * points[alive]
        + pressure * points[1]
    )


def _stack_in_reach(model: Model, node: Node) -> int | None:
    """Estimate the next turn's most kills. None means that every wind burns a village."""
    grass, fresh, dying, _, held, shades, torches, _ = node
    steps, shared = _brute_steps(model, node)
    lightable = grass & ~held
    best = None
    for wind in DIRECTIONS:
        reach = shift(fresh | dying, wind)
        if reach & model.villages:
            continue
        flames = fresh | reach & grass
        kills = ((held | steps) & flames).bit_count() + (shared & flames).bit_count()
        if torches:
            aims = steps & grass & ~flames
            exposed = shift(lightable, wind) & held & ~flames
            prey = (exposed & shades | aims).bit_count() + (shared & aims).bit_count()
            # A torch kills two where brutes meet or queue, or when both of its tiles find prey.
            pairs = aims & (shared | exposed) | shift(aims & lightable, wind) & (aims | shades)
            kills += min(prey, torches + min(torches, pairs.bit_count()))
        if best is None or kills > best:
            best = kills
    return best


def _brute_steps(model: Model, node: Node) -> tuple[Tiles, Tiles]:
    """Return the tiles that brutes want next, and those that more than one of them wants."""
    ways = model.next_ways(node)
    steps = shared = 0
    for tile in node.monsters:
        if not node.shades >> tile & 1 and (choices := ways[tile]):
            step = 1 << choices[0]
            shared |= steps & step
            steps |= step
    return steps, shared
