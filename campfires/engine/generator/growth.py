"""Grow camps around an answer, a square at a time, without ever spoiling the puzzle."""

from itertools import pairwise

from campfires.engine.generator.dice import Dice
from campfires.engine.generator.recipes import Recipe
from campfires.engine.generator.screens import SCREENS
from campfires.engine.grid import Answer, grid_of
from campfires.engine.meadow import Meadow
from campfires.engine.squares import each


def scatter_fires(size: int, dice: Dice) -> Answer:
    """Draw an answer. Shuffling until no fires touch makes every answer equally likely."""
    while True:
        columns = dice.shuffled(range(size))
        if all(abs(above - below) > 1 for above, below in pairwise(columns)):
            return tuple(columns)


class Growth:
    def __init__(self, recipe: Recipe, dice: Dice) -> None:
        self.recipe = recipe
        self.dice = dice
        self.grid = grid_of(recipe.size)
        self.passes = SCREENS[recipe.level]
        fires = self.grid.fires(scatter_fires(recipe.size, dice))
        self.camps = [1 << fire for fire in each(fires)]
        self.wild = self.grid.everywhere & ~fires
        # Growing only adds possibilities, so a square that a camp was refused stays refused.
        self.refused = [0] * recipe.size

    def run(self) -> Meadow | None:
        """Return the finished meadow, or None at a dead end."""
        growing = self.dice.shuffled(range(self.recipe.size))
        stunted = sum(not self._extend(camp) for camp in growing)
        if stunted > self.recipe.one_square_camps:
            return None
        while growing:
            camp = self.dice.choice(growing)
            if not self._extend(camp):
                growing.remove(camp)
        return None if self.wild else Meadow.of(self.camps)

    def _extend(self, camp: int) -> bool:
        """Give a camp one more square, if it can take any."""
        squares = self.camps[camp]
        if squares.bit_count() == self.recipe.largest_camp:
            return False
        border = self.grid.beside(squares) & self.wild
        while untried := border & ~self.refused[camp]:
            square = self.dice.square(untried)
            self.camps[camp] = squares | 1 << square
            if self.passes(self.grid, self.camps, square):
                self.wild ^= 1 << square
                return True
            self.refused[camp] |= 1 << square
        self.camps[camp] = squares
        return False
