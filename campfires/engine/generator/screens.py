"""Quick tests of whether a half-grown meadow is still fit for its level.

They run for every square that a camp tries, so unlike the grader they sweep bare sets of squares
and explain nothing. They only steer: a finished board is proved without them. A square that no camp
has claimed counts as ruled out.
"""

from collections.abc import Callable
from typing import TypeAlias

from campfires.engine.grader import Level
from campfires.engine.grid import Grid
from campfires.engine.search import Search
from campfires.engine.squares import Squares, first

Screen: TypeAlias = Callable[[Grid, list[Squares], int], bool]
"""Given camps that passed until they gained a square, and that square: do they pass still?"""


def yields_to_tier_one(grid: Grid, camps: list[Squares], _square: int) -> bool:
    open_ = sum(camps)
    for camp in camps:
        row, column = divmod(first(camp), grid.size)
        for line in grid.rows[row], grid.columns[column]:
            if not camp & ~line:
                open_ &= camp | ~line
    return _sweep(grid, camps, open_, smother=False)


def yields_to_tier_two(grid: Grid, camps: list[Squares], _square: int) -> bool:
    return _sweep(grid, camps, sum(camps), smother=True)


def has_one_answer(grid: Grid, camps: list[Squares], square: int) -> bool:
    """Any second answer is new, so it must have a fire on the new square."""
    fire, spared = 1 << square, ~grid.reach[square]
    others = [camp & spared for camp in camps if not camp & fire]
    return next(Search(grid.reach).placings(others), None) is None


def _sweep(grid: Grid, camps: list[Squares], open_: Squares, *, smother: bool) -> bool:
    """Apply Singles, and Smothers if asked, until nothing changes. Is only the answer left?"""
    lines = grid.rows + grid.columns
    while open_.bit_count() > grid.size:
        before = open_
        for camp in camps:
            left = camp & open_
            if not left & (left - 1):
                open_ &= ~grid.reach[left.bit_length() - 1]
            elif smother:
                open_ &= camp | ~grid.reached_by_all(left)
        if open_ != before:
            continue
        for line in lines:
            left = line & open_
            if not left & (left - 1):
                camp = next(camp for camp in camps if camp & left)
                open_ &= left | ~(camp | grid.reach[left.bit_length() - 1])
        if open_ == before:
            return False
    return True


SCREENS: dict[Level, Screen] = {
    Level.EASY: yields_to_tier_one,
    Level.MEDIUM: yields_to_tier_two,
    # Chains cost too much to try for every square, so Hard is graded only once it is whole.
    Level.HARD: has_one_answer,
}
