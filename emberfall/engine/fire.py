"""How fire spreads."""

from emberfall.engine.grid import Direction, Tiles, shift


def spread(flames: Tiles, wind: Direction, fuel: Tiles, brush: Tiles) -> Tiles:
    """Return what catches: the fuel downwind, and that on either side of brush that catches."""
    caught = latest = shift(flames, wind) & fuel
    while flaring := latest & brush:
        left, right = wind.across
        latest = (shift(flaring, left) | shift(flaring, right)) & fuel & ~caught
        caught |= latest
    return caught
