"""Seeded chance that no Python release can change."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

from emberfall.engine.grid import Tile, Tiles, each

T = TypeVar("T")


class Dice:
    """Each roll is the next link in a chain of hashes.

    A floor needs too few rolls for speed to matter, and a floor that a player has seen says
    nothing about the seed, which the later floors of the same puzzle share.
    """

    def __init__(self, seed: str) -> None:
        self._link = seed.encode()

    def below(self, limit: int) -> int:
        self._link = sha256(self._link).digest()
        return int.from_bytes(self._link[:8]) % limit

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def one_in(self, chances: int) -> bool:
        return self.below(chances) == 0

    def choose(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def tile(self, tiles: Tiles) -> Tile:
        return self.choose(list(each(tiles)))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        return [deck.pop(self.below(len(deck))) for _ in range(len(deck))]
