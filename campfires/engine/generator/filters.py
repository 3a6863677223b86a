"""Quick tests of whether a half-grown meadow is still fit for its level.

They run for every square that a camp tries, so unlike the grader they sweep bare sets of squares
and explain nothing. They only steer: a finished board is proved without them. A square that no camp
has claimed counts as ruled out.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from campfires.engine.grader import Level
from campfires.engine.grid import Grid
from campfires.engine.search import Search
from campfires.engine.squares import Squares, first

Filter: TypeAlias = Callable[[Grid, list[Squares], int], bool]
"""Given camps that passed until they gained a square, and that square: do they pass still?"""

# From one try to the next a single camp changes, so the same questions keep coming back.
_reached_by_all = lru_cache(maxsize=4096)(Grid.reached_by_all)


def yields_to_tier_one(grid: Grid, camps: list[Squares], _square: int) -> bool:
    open_ = sum(camps)
    for camp in camps:
        open_ &= ~_kept_by_straight(grid, camp)
    return _sweep(grid, camps, open_, smother=False)


def yields_to_tier_two(grid: Grid, camps: list[Squares], _square: int) -> bool:
    return _sweep(grid, camps, sum(camps), smother=True)


def has_one_answer(grid: Grid, camps: list[Squares], square: int) -> bool:
    """Any second answer is new, so it must have a fire on the new square."""
    fire, spared = 1 << square, ~grid.reach[square]
    others = [camp & spared for camp in camps if not camp & fire]
    return next(Search(grid.reach).placings(others), None) is None


@lru_cache(maxsize=1024)
def _kept_by_straight(grid: Grid, camp: Squares) -> Squares:
    """Return the rest of each line that holds the whole camp."""
    row, column = divmod(first(camp), grid.size)
    lines = grid.rows[row], grid.columns[column]
    return sum(line & ~camp for line in lines if not camp & ~line)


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
                open_ &= camp | ~_reached_by_all(grid, left)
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


FILTERS: dict[Level, Filter] = {
    Level.EASY: yields_to_tier_one,
    Level.MEDIUM: yields_to_tier_two,
    # Chains cost too much to try for every square, so Hard is graded only once it is whole.
    Level.HARD: has_one_answer,
}
