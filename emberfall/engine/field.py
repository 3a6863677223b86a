"""What lies on the field, and who stands on it."""

from dataclasses import dataclass
from enum import StrEnum

from emberfall.engine.grid import FIELD, Tile, Tiles, each, gather


class Kind(StrEnum):
    BRUTE = "brute"
    SHADE = "shade"


@dataclass(frozen=True, slots=True)
class Monster:
    id: int
    """Its place in the moving order when the floor began."""
    kind: Kind
    tile: Tile


@dataclass(frozen=True, slots=True)
class Field:
    """No two of the sets overlap, and a tile in none of them is grass."""

    stone: Tiles = 0
    villages: Tiles = 0
    ruins: Tiles = 0
    fresh: Tiles = 0
    dying: Tiles = 0
    ash: Tiles = 0
    monsters: tuple[Monster, ...] = ()
    """The living, in their moving order."""

    @property
    def flames(self) -> Tiles:
        return self.fresh | self.dying

    @property
    def walkable(self) -> Tiles:
        """Where a brute's way may lead."""
        return FIELD & ~(self.stone | self.ash)

    @property
    def fuel(self) -> Tiles:
        """What fire can spread to."""
        return self.walkable & ~self.flames

    @property
    def grass(self) -> Tiles:
        return self.fuel & ~(self.villages | self.ruins)

    @property
    def held(self) -> Tiles:
        return gather(monster.tile for monster in self.monsters)

    @property
    def lightable(self) -> Tiles:
        return self.grass & ~self.held

    def held_by(self, kind: Kind) -> Tiles:
        return gather(monster.tile for monster in self.monsters if monster.kind is kind)


def number_monsters(brutes: Tiles, shades: Tiles) -> tuple[Monster, ...]:
    """Number a new floor's monsters in reading order, the order they move in from then on."""
    return tuple(
        Monster(place, Kind.BRUTE if brutes >> tile & 1 else Kind.SHADE, tile)
        for place, tile in enumerate(each(brutes | shades))
    )
