"""A floor in play, and what the player may do to it before BLAZE."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from emberfall.engine.errors import Refused
from emberfall.engine.field import Field
from emberfall.engine.grid import Direction, Tile, on_field, tile_at
from emberfall.engine.scoring import Bonus

LANTERNS = 3

HIGHEST_FLOOR = 999_999
"""Bounds the floor numbers read from outside, so that scores stay exact in any JSON reader."""


def torches_for(monsters: int) -> int:
    return 4 if monsters >= 5 else 3


def nightfall_for(monsters: int) -> int:
    return 10 + 2 * monsters


class Outcome(StrEnum):
    PLAYING = "playing"
    CLEARED = "cleared"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Floor:
    number: int
    field: Field
    lanterns: int
    torches: int
    nightfall: int
    wind: Direction = Direction.E
    score: int = 0
    """Earned on this floor alone."""
    last_torch: Tile | None = None
    """The torch that Undo would take back."""

    @classmethod
    def begin(cls, number: int, field: Field, lanterns: int = LANTERNS) -> Self:
        monsters = len(field.monsters)
        return cls(number, field, lanterns, torches_for(monsters), nightfall_for(monsters))

    @property
    def outcome(self) -> Outcome:
        if not self.lanterns:
            return Outcome.LOST
        if not self.field.monsters:
            return Outcome.CLEARED
        return Outcome.PLAYING if self.nightfall else Outcome.LOST

    @property
    def bonus(self) -> Bonus | None:
        if self.outcome is not Outcome.CLEARED:
            return None
        return Bonus(self.torches, self.field.villages.bit_count(), self.nightfall)

    @property
    def hopeless(self) -> bool:
        """Whether play goes on with nothing left that could burn a monster."""
        return self.outcome is Outcome.PLAYING and not (self.torches or self.field.flames)

    def require_playing(self) -> None:
        if self.outcome is not Outcome.PLAYING:
            raise Refused(f"The floor is already {self.outcome}.")

    def set_wind(self, wind: Direction) -> Self:
        self.require_playing()
        return replace(self, wind=wind)

    def light(self, row: int, column: int) -> Self:
        self.require_playing()
        if not on_field(row, column):
            raise Refused(f"Tile [{row}, {column}] is off the field.")
        if not self.torches:
            raise Refused(f"No torch is left to light [{row}, {column}].")
        tile = tile_at(row, column)
        if not self.field.lightable >> tile & 1:
            raise Refused(f"Tile [{row}, {column}] cannot be lit: {_obstacle(self.field, tile)}.")
        field = replace(self.field, fresh=self.field.fresh | 1 << tile)
        return replace(self, field=field, torches=self.torches - 1, last_torch=tile)

    def undo(self) -> Self:
        if self.last_torch is None:
            raise Refused("There is no torch to take back.")
        field = replace(self.field, fresh=self.field.fresh & ~(1 << self.last_torch))
        return replace(self, field=field, torches=self.torches + 1, last_torch=None)


def _obstacle(field: Field, tile: Tile) -> str:
    obstacles = {
        "a monster stands there": field.held,
        "it is stone": field.stone,
        "it is a village": field.villages,
        "it is a ruin": field.ruins,
        "it is already burning": field.flames,
        "it is ash": field.ash,
    }
    return next(reason for reason, tiles in obstacles.items() if tiles >> tile & 1)
