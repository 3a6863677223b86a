"""Putting villages and monsters on a landscape."""

from emberfall.engine.field import Field, Kind, number_monsters
from emberfall.engine.generator.rng import Rng
from emberfall.engine.generator.terrain import lay_stone
from emberfall.engine.grid import FIELD, Tiles, rings, widen

HEAD_START = 4
"""No brute begins nearer than this to a village, even as the crow flies."""

_MONSTERS_BY_FLOOR = (3, 4, 5, 5, 6, 6, 7, 7, 8)


def monsters_on(floor: int) -> int:
    return _MONSTERS_BY_FLOOR[min(floor, len(_MONSTERS_BY_FLOOR)) - 1]


def fewest_of_a_kind(monsters: int) -> int:
    return max(1, monsters // 3)


def start_tiles(kind: Kind, ground: Tiles, villages: Tiles) -> Tiles:
    """Return the tiles where a monster may begin. Even a shade keeps off a village's doorstep."""
    return ground & ~widen(villages, HEAD_START - 1 if kind is Kind.BRUTE else 1)


def lay_out(rng: Rng, monsters: int) -> Field:
    """Draw a field that looks right. Whether it plays well is for the search to say."""
    stone = lay_stone(rng)
    ground = FIELD & ~stone
    shade_count = rng.between(fewest_of_a_kind(monsters), (monsters + 1) // 2)
    while True:
        villages = _place_villages(rng, ground)
        allowed = start_tiles(Kind.BRUTE, ground, villages)
        if allowed.bit_count() >= 2 * monsters:
            break
    brutes = _place_brutes(rng, allowed, rings(villages, ground), monsters - shade_count)
    shades = _place_shades(
        rng, start_tiles(Kind.SHADE, ground, villages), ground & ~brutes, shade_count
    )
    return Field(stone=stone, villages=villages, monsters=number_monsters(brutes, shades))


def _place_villages(rng: Rng, ground: Tiles) -> Tiles:
    """Place villages near one another, though never side by side."""
    villages = 1 << rng.tile(ground)
    for _ in range(rng.between(1, 2)):
        villages |= 1 << rng.tile(ground & widen(villages, 4) & ~widen(villages))
    return villages


def _place_brutes(rng: Rng, allowed: Tiles, distances: list[Tiles], count: int) -> Tiles:
    """Place brutes at like distances, so that their ways can meet in time as well as in place."""
    band = 0
    for ring in reversed(distances):
        band |= ring & allowed
        if band.bit_count() >= 3 * count:
            break
    brutes = 0
    for _ in range(count):
        brutes |= 1 << rng.tile(band & ~brutes)
    return brutes


def _place_shades(rng: Rng, allowed: Tiles, free: Tiles, count: int) -> Tiles:
    """Favour nooks for shades, where some winds cannot bring a torch's fire to them."""
    shades = 0
    for _ in range(count):
        tiles = [rng.tile(allowed & free & ~shades) for _ in range(3)]
        shades |= 1 << min(tiles, key=lambda tile: (widen(1 << tile) & free).bit_count())
    return shades
