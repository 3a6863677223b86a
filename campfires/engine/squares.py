"""Sets of squares, held as the bits of an integer.

Squares are numbered `row * size + column` from 0. Nearly all that the engine does is intersect such
sets, and an integer does that in one step and is immutable for free.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

Squares: TypeAlias = int
"""A set of squares: bit `s` stands for square `s`."""


def each(squares: Squares) -> Iterator[int]:
    """Yield the squares in reading order."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def first(squares: Squares) -> int:
    """Return the first square, in reading order, of a set that is not empty."""
    return (squares & -squares).bit_length() - 1


def gather(squares: Iterable[int]) -> Squares:
    gathered = 0
    for square in squares:
        gathered |= 1 << square
    return gathered
