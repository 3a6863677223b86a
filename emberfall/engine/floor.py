"""A floor in play, and what the player may do to it before BLAZE."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from emberfall.engine.field import Field
from emberfall.engine.grid import Direction, Tile, on_field, tile_at
from emberfall.engine.scoring import Bonus
from hub.protocol import IllegalMove, Text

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


_ALREADY = {
    Outcome.CLEARED: Text("The floor is already cleared."),
    Outcome.LOST: Text("The floor is already lost."),
}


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
        if (outcome := self.outcome) is not Outcome.PLAYING:
            raise IllegalMove(_ALREADY[outcome])

    def set_wind(self, wind: Direction) -> Self:
        self.require_playing()
        return replace(self, wind=wind)

    def light(self, row: int, column: int) -> Self:
        self.require_playing()
        if not on_field(row, column):
            raise IllegalMove(
                Text("Tile [{row}, {column}] is off the field.", row=row, column=column)
            )
        if not self.torches:
            raise IllegalMove(
                Text("No torch is left to light [{row}, {column}].", row=row, column=column)
            )
        tile = tile_at(row, column)
        if not self.field.lightable >> tile & 1:
            raise IllegalMove(_obstacle(self.field, tile).given(row=row, column=column))
        field = replace(self.field, fresh=self.field.fresh | 1 << tile)
        return replace(self, field=field, torches=self.torches - 1, last_torch=tile)

    def undo(self) -> Self:
        if self.last_torch is None:
            raise IllegalMove(Text("There is no torch to take back."))
        field = replace(self.field, fresh=self.field.fresh & ~(1 << self.last_torch))
        return replace(self, field=field, torches=self.torches + 1, last_torch=None)


def _obstacle(field: Field, tile: Tile) -> Text:
    obstacles = {
        Text("Tile [{row}, {column}] cannot be lit: a monster stands there."): field.held,
        Text("Tile [{row}, {column}] cannot be lit: it is stone."): field.stone,
        Text("Tile [{row}, {column}] cannot be lit: it is a village."): field.villages,
        Text("Tile [{row}, {column}] cannot be lit: it is a ruin."): field.ruins,
        Text("Tile [{row}, {column}] cannot be lit: it is brush."): field.brush,
        Text("Tile [{row}, {column}] cannot be lit: it is water."): field.water,
        Text("Tile [{row}, {column}] cannot be lit: it is already burning."): field.flames,
        Text("Tile [{row}, {column}] cannot be lit: it is ash."): field.ash,
    }
    return next(reason for reason, tiles in obstacles.items() if tiles >> tile & 1)
