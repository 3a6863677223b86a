"""Where a monster chooses to step. Each function returns its own tile if it stays."""

from emberfall.engine.grid import NEIGHBOURS, WITHIN, Tile, Tiles, rings


class Ways(dict[Tile, tuple[Tile, ...]]):
    """For each tile, the steps that shorten a brute's way to a village, in order of preference.

    Tiles are worked out when first asked for, since brutes stand on few of them.
    """

    __slots__ = ("_rings",)

    def __init__(self, villages: Tiles, walkable: Tiles) -> None:
        self._rings = rings(villages, walkable)

    def __missing__(self, tile: Tile) -> tuple[Tile, ...]:
        here = 1 << tile
        nearer = 0
        steps: tuple[Tile, ...] = ()
        for ring in self._rings:
            if ring & here:
                steps = tuple([step for step in NEIGHBOURS[tile] if nearer >> step & 1])
                break
            nearer = ring
        self[tile] = steps
        return steps


def brute_step(tile: Tile, ways: Ways, held: Tiles) -> Tile:
    for step in ways[tile]:
        if not held >> step & 1:
            return step
    return tile


def shade_step(tile: Tile, flames: Tiles, free: Tiles) -> Tile:
    if not flames:
        return tile
    within = WITHIN[tile]
    distance = 1
    while not within[distance] & flames:
        distance += 1
    # A step gains one tile at most, so the first that gains anything is as good as any.
    for step in NEIGHBOURS[tile]:
        if free >> step & 1 and not WITHIN[step][distance] & flames:
            return step
    return tile
