"""Grow camps around an answer, a square at a time, without ever spoiling the puzzle."""

from itertools import pairwise

from campfires.engine.generator.filters import FILTERS
from campfires.engine.generator.limits import Limits
from campfires.engine.generator.rng import Rng
from campfires.engine.grid import Answer, grid_of
from campfires.engine.meadow import Meadow
from campfires.engine.squares import each

ROUNDS = 30
"""How often to regrow around one answer before drawing another."""

GROWTH_WEIGHTS = (1, 2, 4, 8, 16)
"""Camps that all grow at one pace make boards that look alike."""


def random_answer(size: int, rng: Rng) -> Answer:
    """Draw an answer. Shuffling until no fires touch makes every answer equally likely."""
    while True:
        columns = rng.shuffled(range(size))
        if all(abs(above - below) > 1 for above, below in pairwise(columns)):
            return tuple(columns)


class Growth:
    """Camps that spread from their fires over the squares that no camp has claimed."""

    def __init__(self, limits: Limits, rng: Rng) -> None:
        self.limits = limits
        self.rng = rng
        self.grid = grid_of(limits.size)
        self.passes = FILTERS[limits.level]
        self.fires = self.grid.fires(random_answer(limits.size, rng))
        self.camps = [1 << fire for fire in each(self.fires)]
        self.unclaimed = self.grid.everywhere & ~self.fires
        # Growing only adds possibilities, so a refusal holds until some camp is reset.
        self.refused = [0] * limits.size

    def run(self) -> Meadow | None:
        """Return the finished meadow, or None if this answer is not worth more work."""
        for _ in range(ROUNDS):
            if not self._add_second_squares():
                break
            self._spread()
            if not self.unclaimed:
                return Meadow.of(self.camps)
            self._reset_camps_at_dead_ends()
        return None

    def _add_second_squares(self) -> bool:
        """Give each bare fire its second square first. Later it would have none to take."""
        bare = [camp for camp, squares in enumerate(self.camps) if squares.bit_count() == 1]
        stuck = sum(not self._extend(camp) for camp in self.rng.shuffled(bare))
        return stuck <= self.limits.one_square_camps

    def _spread(self) -> None:
        """Grow the camps in random turns, those of greater weight more often, until none can."""
        turns = [
            camp for camp in range(len(self.camps)) for _ in range(self.rng.choice(GROWTH_WEIGHTS))
        ]
        while turns:
            camp = self.rng.choice(turns)
            if not self._extend(camp):
                turns = [other for other in turns if other != camp]

    def _reset_camps_at_dead_ends(self) -> None:
        """Cut the camps around the leftover squares back to their fires, to grow another way.

        Most growths leave squares that no neighbour may take. Keeping the camps that are not
        involved is several times cheaper than starting again.
        """
        around = self.grid.beside(self.unclaimed)
        self.camps = [camp & self.fires if camp & around else camp for camp in self.camps]
        self.unclaimed = self.grid.everywhere & ~sum(self.camps)
        self.refused = [0] * self.limits.size

    def _extend(self, camp: int) -> bool:
        """Give a camp one more square, if it can take any."""
        squares = self.camps[camp]
        if squares.bit_count() == self.limits.largest_camp:
            return False
        border = self.grid.beside(squares) & self.unclaimed
        # Filling nooks last makes limbs rather than blobs, and limbs come in many more shapes.
        nooks = self.grid.nooks(squares)
        while untried := border & ~self.refused[camp]:
            square = self.rng.square(untried & ~nooks or untried)
            self.camps[camp] = squares | 1 << square
            if self.passes(self.grid, self.camps, square):
                self.unclaimed ^= 1 << square
                return True
            self.refused[camp] |= 1 << square
        self.camps[camp] = squares
        return False
