"""Putting villages and monsters on a landscape."""

from emberfall.engine.field import Field, Kind, muster
from emberfall.engine.generator.dice import Dice
from emberfall.engine.generator.terrain import lay_stone
from emberfall.engine.grid import FIELD, Tiles, rings, widen

HEAD_START = 4
"""No brute begins nearer than this to a village, even as the crow flies."""

_MONSTERS_BY_FLOOR = (3, 4, 5, 5, 6, 6, 7, 7, 8)


def monsters_on(floor: int) -> int:
    return _MONSTERS_BY_FLOOR[min(floor, len(_MONSTERS_BY_FLOOR)) - 1]


def fewest_of_a_kind(monsters: int) -> int:
    return max(1, monsters // 3)


def homes(kind: Kind, ground: Tiles, villages: Tiles) -> Tiles:
    """Return the tiles where a monster may begin. Even a shade keeps off a village's doorstep."""
    return ground & ~widen(villages, HEAD_START - 1 if kind is Kind.BRUTE else 1)


def lay_out(dice: Dice, monsters: int) -> Field:
    """Draw a field that looks right. Whether it plays well is for the search to say."""
    stone = lay_stone(dice)
    ground = FIELD & ~stone
    shade_count = dice.between(fewest_of_a_kind(monsters), (monsters + 1) // 2)
    while True:
        villages = _settle(dice, ground)
        wilds = homes(Kind.BRUTE, ground, villages)
        if wilds.bit_count() >= 2 * monsters:
            break
    brutes = _march(dice, wilds, rings(villages, ground), monsters - shade_count)
    shades = _haunt(dice, homes(Kind.SHADE, ground, villages), ground & ~brutes, shade_count)
    return Field(stone=stone, villages=villages, monsters=muster(brutes, shades))


def _settle(dice: Dice, ground: Tiles) -> Tiles:
    """Place villages near one another, though never side by side."""
    villages = 1 << dice.tile(ground)
    for _ in range(dice.between(1, 2)):
        villages |= 1 << dice.tile(ground & widen(villages, 4) & ~widen(villages))
    return villages


def _march(dice: Dice, wilds: Tiles, distances: list[Tiles], count: int) -> Tiles:
    """Place brutes at like distances, so that their ways can meet in time as well as in place."""
    band = 0
    for ring in reversed(distances):
        band |= ring & wilds
        if band.bit_count() >= 3 * count:
            break
    brutes = 0
    for _ in range(count):
        brutes |= 1 << dice.tile(band & ~brutes)
    return brutes


def _haunt(dice: Dice, haunts: Tiles, free: Tiles, count: int) -> Tiles:
    """Favour nooks for shades, where some winds cannot bring a torch's fire to them."""
    shades = 0
    for _ in range(count):
        tiles = [dice.tile(haunts & free & ~shades) for _ in range(3)]
        shades |= 1 << min(tiles, key=lambda tile: (widen(1 << tile) & free).bit_count())
    return shades
