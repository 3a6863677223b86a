"""Make proved boards: place an answer, grow camps around it, and keep the first that passes."""

from campfires.engine.generator.dice import Dice
from campfires.engine.generator.growth import Growth
from campfires.engine.generator.proof import Proof, prove
from campfires.engine.generator.recipes import RECIPES
from campfires.engine.grader import Level


def generate(level: Level, seed: int) -> Proof:
    """Return a board of exactly this level. The same seed always gives the same board."""
    recipe, dice = RECIPES[level], Dice(f"{level}:{seed}")
    while True:
        meadow = Growth(recipe, dice).run()
        if meadow and (proof := prove(meadow, recipe)):
            return proof
