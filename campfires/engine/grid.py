"""The geometry that every meadow of one size shares: its lines, and what a fire reaches."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from campfires.engine.squares import Squares, each, gather

Answer: TypeAlias = tuple[int, ...]
"""The fire's column in each row, from 0."""


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    size: int
    everywhere: Squares
    rows: tuple[Squares, ...]
    columns: tuple[Squares, ...]
    reach: tuple[Squares, ...]
    """For each square, the others in its row, in its column or touching it."""

    def beside(self, squares: Squares) -> Squares:
        """Return the squares outside `squares` that share an edge with one of them."""
        return (self._left_or_right(squares) | self._above_or_below(squares)) & ~squares

    def nooks(self, squares: Squares) -> Squares:
        """Return the squares in the inner corners of `squares`."""
        return self._left_or_right(squares) & self._above_or_below(squares) & ~squares

    def piece(self, start: Squares, within: Squares) -> Squares:
        """Return all that can be walked to from `start`, edge to edge, through `within`."""
        while further := self.beside(start) & within:
            start |= further
        return start

    def reached_by_all(self, squares: Squares) -> Squares:
        """Return what a fire reaches no matter which of `squares` it stands on."""
        common = self.everywhere
        for square in each(squares):
            common &= self.reach[square]
            if not common:
                break
        return common

    def fires(self, answer: Answer) -> Squares:
        return gather(row * self.size + column for row, column in enumerate(answer))

    def answer(self, fires: Squares) -> Answer:
        return tuple(square % self.size for square in each(fires))

    def _left_or_right(self, squares: Squares) -> Squares:
        return (squares & ~self.columns[0]) >> 1 | (squares & ~self.columns[-1]) << 1

    def _above_or_below(self, squares: Squares) -> Squares:
        return squares >> self.size | (squares & ~self.rows[-1]) << self.size


@cache
def grid_of(size: int) -> Grid:
    area = size * size
    rows = tuple(gather(range(row * size, (row + 1) * size)) for row in range(size))
    columns = tuple(gather(range(column, area, size)) for column in range(size))

    def reach(square: int) -> Squares:
        row, column = divmod(square, size)
        touching = sum(rows[max(row - 1, 0) : row + 2]) & sum(
            columns[max(column - 1, 0) : column + 2]
        )
        return (rows[row] | columns[column] | touching) & ~(1 << square)

    return Grid(size, (1 << area) - 1, rows, columns, tuple(map(reach, range(area))))
