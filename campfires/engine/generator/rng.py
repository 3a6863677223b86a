"""Random numbers that a seed repeats on every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from campfires.engine.squares import Squares, first

T = TypeVar("T")


class Rng:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def fraction(self) -> float:
        return self._random()

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def square(self, squares: Squares) -> int:
        for _ in range(self.below(squares.bit_count())):
            squares &= squares - 1
        return first(squares)
