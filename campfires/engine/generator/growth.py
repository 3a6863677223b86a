"""Grow camps around an answer, a square at a time, without ever spoiling the puzzle."""

from itertools import pairwise

from campfires.engine.generator.dice import Dice
from campfires.engine.generator.recipes import Recipe
from campfires.engine.generator.screens import SCREENS
from campfires.engine.grid import Answer, grid_of
from campfires.engine.meadow import Meadow
from campfires.engine.squares import each

ROUNDS = 30
"""How often to regrow around one answer before drawing another."""

APPETITES = (1, 2, 4, 8, 16)
"""Camps that all grow at one pace make boards that look alike."""


def scatter_fires(size: int, dice: Dice) -> Answer:
    """Draw an answer. Shuffling until no fires touch makes every answer equally likely."""
    while True:
        columns = dice.shuffled(range(size))
        if all(abs(above - below) > 1 for above, below in pairwise(columns)):
            return tuple(columns)


class Growth:
    """Camps that spread from their fires over the wild squares, those that no camp has claimed."""

    def __init__(self, recipe: Recipe, dice: Dice) -> None:
        self.recipe = recipe
        self.dice = dice
        self.grid = grid_of(recipe.size)
        self.passes = SCREENS[recipe.level]
        self.fires = self.grid.fires(scatter_fires(recipe.size, dice))
        self.camps = [1 << fire for fire in each(self.fires)]
        self.wild = self.grid.everywhere & ~self.fires
        # Growing only adds possibilities, so a refusal holds until some camp is struck.
        self.refused = [0] * recipe.size

    def run(self) -> Meadow | None:
        """Return the finished meadow, or None if this answer is not worth more work."""
        for _ in range(ROUNDS):
            if not self._sprout():
                break
            self._spread()
            if not self.wild:
                return Meadow.of(self.camps)
            self._strike_camps_at_dead_ends()
        return None

    def _sprout(self) -> bool:
        """Give each bare fire its second square first. Later it would have none to take."""
        bare = [camp for camp, squares in enumerate(self.camps) if squares.bit_count() == 1]
        stunted = sum(not self._extend(camp) for camp in self.dice.shuffled(bare))
        return stunted <= self.recipe.one_square_camps

    def _spread(self) -> None:
        """Grow the camps in random turns, the hungry ones more often, until none can."""
        turns = [
            camp for camp in range(len(self.camps)) for _ in range(self.dice.choice(APPETITES))
        ]
        while turns:
            camp = self.dice.choice(turns)
            if not self._extend(camp):
                turns = [other for other in turns if other != camp]

    def _strike_camps_at_dead_ends(self) -> None:
        """Cut the camps around the leftover squares back to their fires, to grow another way.

        Most growths leave squares that no neighbour may take. Keeping the camps that are not
        involved is several times cheaper than starting again.
        """
        around = self.grid.beside(self.wild)
        self.camps = [camp & self.fires if camp & around else camp for camp in self.camps]
        self.wild = self.grid.everywhere & ~sum(self.camps)
        self.refused = [0] * self.recipe.size

    def _extend(self, camp: int) -> bool:
        """Give a camp one more square, if it can take any."""
        squares = self.camps[camp]
        if squares.bit_count() == self.recipe.largest_camp:
            return False
        border = self.grid.beside(squares) & self.wild
        # Filling nooks last makes limbs rather than blobs, and limbs come in many more shapes.
        nooks = self.grid.nooks(squares)
        while untried := border & ~self.refused[camp]:
            square = self.dice.square(untried & ~nooks or untried)
            self.camps[camp] = squares | 1 << square
            if self.passes(self.grid, self.camps, square):
                self.wild ^= 1 << square
                return True
            self.refused[camp] |= 1 << square
        self.camps[camp] = squares
        return False
