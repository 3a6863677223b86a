"""What lies on the field, and who stands on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from emberfall.engine.grid import FIELD, Tile, Tiles, gather
from emberfall.engine.monsters import Kind, Surroundings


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
    brush: Tiles = 0
    water: Tiles = 0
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
        return self.walkable & ~(self.flames | self.water)

    @property
    def grass(self) -> Tiles:
        return self.fuel & ~(self.villages | self.ruins | self.brush)

    @property
    def held(self) -> Tiles:
        return gather(monster.tile for monster in self.monsters)

    @property
    def lightable(self) -> Tiles:
        return self.grass & ~self.held

    @property
    def surroundings(self) -> Surroundings:
        refuge = self.fuel & ~self.villages
        return Surroundings(self.villages, self.walkable, FIELD & ~self.stone, self.flames, refuge)

    def held_by(self, kind: Kind) -> Tiles:
        return gather(monster.tile for monster in self.monsters if monster.kind is kind)


def number_monsters(kinds: Mapping[Tile, Kind]) -> tuple[Monster, ...]:
    """Number a new floor's monsters in reading order, the order they move in from then on."""
    return tuple(Monster(place, kinds[tile], tile) for place, tile in enumerate(sorted(kinds)))
