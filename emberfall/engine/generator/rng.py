"""Seeded random numbers that no Python release can change."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

from emberfall.engine.grid import Tile, Tiles, each

T = TypeVar("T")


class Rng:
    """Each number is the next link in a chain of hashes.

    A floor needs too few of them for speed to matter, and a floor that a player has seen says
    nothing about the seed, which the later floors of the same puzzle share.
    """

    def __init__(self, seed: str) -> None:
        self._digest = seed.encode()

    def below(self, limit: int) -> int:
        self._digest = sha256(self._digest).digest()
        return int.from_bytes(self._digest[:8]) % limit

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def one_in(self, chances: int) -> bool:
        return self.below(chances) == 0

    def choose(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def tile(self, tiles: Tiles) -> Tile:
        return self.choose(list(each(tiles)))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
