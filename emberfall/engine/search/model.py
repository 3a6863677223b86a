"""The rules again, cut down for speed.

A par line loses no lantern, so here villages never fall, ruins never appear and nobody records
events. The search is not trusted for it: its line is replayed through the full rules.
"""

from typing import NamedTuple

from emberfall.engine.field import Kind
from emberfall.engine.floor import Floor
from emberfall.engine.grid import Direction, Tile, Tiles, shift
from emberfall.engine.monsters import Ways, brute_step, shade_step
from emberfall.engine.scoring import stack_points


class Node(NamedTuple):
    """A floor between two turns. Equal nodes have equal futures."""

    grass: Tiles
    fresh: Tiles
    dying: Tiles
    monsters: tuple[Tile, ...]
    held: Tiles
    shades: Tiles
    torches: int
    score: int


class Model:
    """Plays turns on one floor, and counts them."""

    def __init__(self, floor: Floor) -> None:
        field = floor.field
        self.villages = field.villages
        self.stack_points = [stack_points(floor.number, n) for n in range(len(field.monsters) + 1)]
        self.root = Node(
            grass=field.grass,
            fresh=field.fresh,
            dying=field.dying,
            monsters=tuple(monster.tile for monster in field.monsters),
            held=field.held,
            shades=field.held_by(Kind.SHADE),
            torches=floor.torches,
            score=floor.score,
        )
        self.nodes = 0
        self._ways: dict[Tiles, Ways] = {}

    def next_ways(self, node: Node) -> Ways:
        """Return the coming turn's ways. Neither wind nor torch can alter them in time."""
        walkable = node.grass | node.fresh
        ways = self._ways.get(walkable)
        if ways is None:
            ways = self._ways[walkable] = Ways(self.villages, walkable)
        return ways

    def play(self, node: Node, wind: Direction, lit: Tiles) -> Node | None:
        """Resolve a turn, or return None if it would cost a lantern."""
        self.nodes += 1
        grass, fresh, dying, monsters, held, shades, torches, score = node
        reach = shift(fresh | dying | lit, wind)
        if reach & self.villages:
            return None
        dying = fresh | lit
        fresh = reach & grass & ~lit
        flames = fresh | dying
        grass &= ~flames
        held &= ~flames
        shades &= ~flames
        ways = self.next_ways(node)
        survivors = []
        for tile in monsters:
            here = 1 << tile
            if here & flames:
                continue
            if here & shades:
                step = shade_step(tile, flames, grass & ~held)
                shades ^= here ^ 1 << step
            else:
                step = brute_step(tile, ways, held)
            held ^= here
            there = 1 << step
            if not there & flames:
                held |= there
                survivors.append(step)
        if held & self.villages:
            return None
        torches -= lit.bit_count()
        score += self.stack_points[len(monsters) - len(survivors)]
        return Node(grass, fresh, dying, tuple(survivors), held, shades, torches, score)
