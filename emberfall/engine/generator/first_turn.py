"""Deciding exactly whether a floor can be cleared on its first turn.

Every first turn that could do it is played through the rules. Three facts keep them few:

- A shade never steps into fire, so each needs a torch on the tile upwind of it.
- A brute dies on its own tile or the next, so each needs a flame within one step.
- No ash lies yet, so a torch whose flames are near no brute can affect the brutes only by burning
  a village. With all shades dead before anyone moves, any other torch changes nothing.
"""

from collections.abc import Iterator
from itertools import combinations

from emberfall.engine.field import Kind
from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.grid import DIRECTIONS, Direction, Tiles, each, gather, shift, widen
from emberfall.engine.line import Turn, play_turn


def clearing_first_turn(floor: Floor) -> Turn | None:
    """Find a turn that clears a newly laid floor, at any cost in lanterns. None is a proof."""
    for wind in DIRECTIONS:
        for lit in _candidates(floor, wind):
            turn = Turn.lighting(lit, wind)
            if play_turn(floor, turn).floor.outcome is Outcome.CLEARED:
                return turn
    return None


def _candidates(floor: Floor, wind: Direction) -> Iterator[Tiles]:
    field = floor.field
    shades, brutes = field.held_by(Kind.SHADE), field.held_by(Kind.BRUTE)
    forced = shift(shades, wind.opposite) & field.lightable
    if forced.bit_count() < shades.bit_count():
        return
    sensitive = widen(brutes) | field.villages
    useful = (sensitive | shift(sensitive, wind.opposite)) & field.lightable & ~forced
    for spare in range(floor.torches - forced.bit_count() + 1):
        for chosen in combinations(each(useful), spare):
            lit = forced | gather(chosen)
            if not brutes & ~widen(lit | shift(lit, wind)):
                yield lit
