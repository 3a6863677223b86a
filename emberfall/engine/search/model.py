"""A turn again, cut down for speed.

A par line loses no lantern, so here villages never fall and nobody records events. The search is
not trusted for it: its line is replayed through the full rules.
"""

from typing import NamedTuple

from emberfall.engine.fire import spread
from emberfall.engine.floor import Floor
from emberfall.engine.grid import FIELD, Direction, Tile, Tiles
from emberfall.engine.monsters import HABITS, Surroundings
from emberfall.engine.scoring import stack_points

DEAD: Tile = -1


class Node(NamedTuple):
    """A floor between two turns. Equal nodes have equal futures."""

    fuel: Tiles
    """With the villages."""
    fresh: Tiles
    dying: Tiles
    monsters: tuple[Tile, ...]
    """Where each of the root's monsters is, or `DEAD`."""
    held: Tiles
    torches: int
    score: int


class Model:
    """Plays turns on one floor, and counts them."""

    def __init__(self, floor: Floor) -> None:
        field = floor.field
        self.villages, self.brush, self.water = field.villages, field.brush, field.water
        self.grass = field.grass
        self.stoneless = FIELD & ~field.stone
        self.habits = [HABITS[monster.kind] for monster in field.monsters]
        self.stack_points = [stack_points(floor.number, n) for n in range(len(field.monsters) + 1)]
        self.root = Node(
            fuel=field.fuel,
            fresh=field.fresh,
            dying=field.dying,
            monsters=tuple(monster.tile for monster in field.monsters),
            held=field.held,
            torches=floor.torches,
            score=floor.score,
        )
        self.nodes = 0

    def lightable(self, node: Node) -> Tiles:
        return self.grass & node.fuel & ~node.held

    def catching(self, node: Node, flames: Tiles, wind: Direction) -> Tiles:
        return spread(flames, wind, node.fuel, self.brush)

    def surroundings(self, node: Node) -> Surroundings:
        """As monsters saw the field in the turn that led to `node`."""
        flames = node.fresh | node.dying
        walkable, refuge = node.fuel | flames | self.water, node.fuel & ~self.villages
        return Surroundings(self.villages, walkable, self.stoneless, flames, refuge)

    def next_steps(self, node: Node) -> list[tuple[Tiles, Tiles]]:
        """Pair each monster's tile with the one on which a flame would catch it walking, if any.

        Neither wind nor torch can alter those steps in time, but monsters block one another.
        """
        walkable = node.fuel | node.fresh | self.water
        around = Surroundings(self.villages, walkable, self.stoneless, 0, 0)
        return [
            (1 << tile, 1 << habits.step(tile, around, 0) if habits.walks_into_fire else 0)
            for tile, habits in zip(node.monsters, self.habits, strict=True)
            if tile >= 0
        ]

    def play(self, node: Node, wind: Direction, lit: Tiles) -> Node | None:
        """Resolve a turn, or return None if it would cost a lantern."""
        self.nodes += 1
        fuel, fresh, dying, monsters, held, torches, score = node
        villages, alive = self.villages, held.bit_count()
        fuel &= ~lit
        caught = spread(fresh | dying | lit, wind, fuel, self.brush)
        if caught & villages:
            return None
        fresh, dying = caught, fresh | lit
        flames = fresh | dying
        fuel &= ~flames
        held &= ~flames
        around = Surroundings(
            villages, fuel | flames | self.water, self.stoneless, flames, fuel & ~villages
        )
        moved = []
        for tile, habits in zip(monsters, self.habits):  # noqa: B905 (strict is slow here)
            if tile < 0 or flames >> tile & 1:
                moved.append(DEAD)
                continue
            step = habits.step(tile, around, held)
            there = 1 << step
            held ^= 1 << tile ^ there
            if there & around.flames:
                if habits.stamps:
                    around.flames ^= there
                    around.walkable ^= there
                else:
                    held ^= there
                    step = DEAD
            moved.append(step)
        if held & villages:
            return None
        flames = around.flames
        torches -= lit.bit_count()
        score += self.stack_points[alive - held.bit_count()]
        return Node(fuel, fresh & flames, dying & flames, tuple(moved), held, torches, score)
