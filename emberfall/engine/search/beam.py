"""A beam search, one turn deep at a time, bounded by the number of turns it tries."""

from collections import defaultdict
from typing import NamedTuple, TypeAlias

from emberfall.engine.floor import Floor
from emberfall.engine.grid import Direction, Tiles
from emberfall.engine.line import Par, Turn, largest_stack
from emberfall.engine.scoring import NIGHTFALL_POINTS, TORCH_POINTS, VILLAGE_POINTS
from emberfall.engine.search.choices import choices
from emberfall.engine.search.heuristic import evaluate
from emberfall.engine.search.model import Model, Node

PACE = 5
"""Each turn may spend one part in this many of the nodes that remain."""

THINNING = 3
"""In a crowded beam, a node tries one herding torch in this many."""

WIDEST_NODE = 200
"""About the most children that a node has unthinned."""

PAR_NODES = 12_000
FULL_STACK_NODES = 36_000


Path: TypeAlias = tuple[tuple[Direction, Tiles], ...]


class _Candidate(NamedTuple):
    rating: float
    node: Node
    path: Path


def find_par(floor: Floor, nodes: int, known: Par | None = None) -> Par | None:
    """Search a floor for the best line that clears it and keeps every lantern.

    A `known` line is returned unless it is beaten, and prunes all that could not beat it.
    """
    return _Search(floor, nodes, known).run()


def improve_par(floor: Floor, par: Par, effort: int = 1) -> Par:
    """The search that settles a floor's par, with `effort` times its usual budget."""
    par = find_par(floor, effort * PAR_NODES, known=par) or par
    # Burning all at once is worth a quarter more than any other line, so it gets a search alone.
    if largest_stack(floor, par.line) < len(floor.field.monsters):
        return _Search(floor, effort * FULL_STACK_NODES, par, all_at_once=True).run() or par
    return par


class _Search:
    def __init__(
        self, floor: Floor, nodes: int, known: Par | None, *, all_at_once: bool = False
    ) -> None:
        self.all_at_once = all_at_once
        self.model = Model(floor)
        self.budget = nodes
        self.best = known
        self.nightfall = floor.nightfall
        self.village_points = VILLAGE_POINTS * floor.field.villages.bit_count()
        self.candidates = {self.model.root: _Candidate(0, self.model.root, ())}

    def run(self) -> Par | None:
        while self.candidates and self.nightfall:
            self.nightfall -= 1
            self._deepen()
        return self.best

    def _deepen(self) -> None:
        # What an unspent torch is worth cannot be guessed well, so a candidate competes only with
        # those that have as many. Small groups go first and leave their unused share to the rest.
        by_torches = defaultdict(list)
        for candidate in self.candidates.values():
            by_torches[candidate.node.torches].append(candidate)
        groups = sorted(by_torches.values(), key=len)
        self.candidates = {}
        stop = self.model.nodes + (self.budget - self.model.nodes) // PACE
        for served, group in enumerate(groups):
            self._expand(group, allowance=(stop - self.model.nodes) // (len(groups) - served))

    def _expand(self, group: list[_Candidate], allowance: int) -> None:
        stop = self.model.nodes + allowance
        one_in = 1 if len(group) * WIDEST_NODE <= allowance else THINNING
        for rank, candidate in enumerate(sorted(group, key=lambda candidate: -candidate.rating)):
            if self.model.nodes >= stop:
                return
            if not self._could_improve(candidate.node, self.nightfall):
                continue
            for wind, lit in choices(self.model, candidate.node, one_in=one_in, offset=rank):
                node = self.model.play(candidate.node, wind, lit)
                if node is not None and node not in self.candidates:
                    self._consider(node, (*candidate.path, (wind, lit)))

    def _consider(self, node: Node, path: Path) -> None:
        if not node.held:
            if self._could_improve(node, self.nightfall):
                line = tuple(Turn.lighting(lit, wind) for wind, lit in path)
                self.best = Par(self._upper_bound(node, self.nightfall), line)
        elif self.all_at_once and node.score:
            return
        elif self._could_improve(node, self.nightfall - 1):
            rating = evaluate(self.model, node)
            if rating is not None:
                self.candidates[node] = _Candidate(rating, node, path)

    def _could_improve(self, node: Node, nightfall: int) -> bool:
        return self.best is None or self._upper_bound(node, nightfall) > self.best.score

    def _upper_bound(self, node: Node, nightfall: int) -> int:
        """Score the node as if all that live burned at once, for no torch, at this Nightfall."""
        return (
            node.score
            + self.model.stack_points[node.held.bit_count()]
            + self.village_points
            + TORCH_POINTS * node.torches
            + NIGHTFALL_POINTS * nightfall
        )
