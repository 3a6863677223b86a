"""Deciding exactly whether a floor falls to the recipe: pass, then clear it with one strike."""

from emberfall.engine.blaze import blaze
from emberfall.engine.fire import spread
from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.grid import DIRECTIONS, Direction, Tiles, each, widen
from emberfall.engine.line import Line, Turn, play_turn
from emberfall.engine.monsters import HABITS
from emberfall.engine.search.model import Model
from emberfall.engine.search.strikes import strikes


def clearing_recipe(floor: Floor) -> Line | None:
    """Find such a line on a newly laid floor, at any cost in lanterns. None is a proof."""
    passes: Line = ()
    while floor.outcome is Outcome.PLAYING:
        if strike := clearing_strike(floor):
            return (*passes, strike)
        before, floor = floor, blaze(floor).floor
        if floor.field == before.field:
            break
        passes += (Turn(floor.wind),)
    return None


def clearing_strike(floor: Floor) -> Turn | None:
    """Find a turn that clears a floor on which nothing burns yet. None is a proof."""
    for wind in DIRECTIONS:
        if (lit := _Strikes(floor, wind).completing(0, 0)) is not None:
            return Turn.lighting(lit, wind)
    return None


def largest_strike(floor: Floor) -> int:
    """Estimate the most that the recipe kills, by the strikes that the search would try."""
    model = Model(floor)
    node, most = model.root, 0
    for _ in range(floor.nightfall):
        steps, lightable = model.next_steps(node), model.lightable(node)
        for wind in DIRECTIONS:
            for lit in strikes(model, node, steps, wind, lightable):
                if after := model.play(node, wind, lit):
                    most = max(most, node.held.bit_count() - after.held.bit_count())
        passed = model.play(node, floor.wind, 0)
        if passed is None or passed == node:
            break
        node = passed
    return most


class _Strikes:
    """Adds torches one at a time. Another torch never takes a flame away."""

    def __init__(self, floor: Floor, wind: Direction) -> None:
        field = floor.field
        self.floor, self.wind = floor, wind
        self.flames_of = {
            1 << tile: 1 << tile | spread(1 << tile, wind, field.fuel, field.brush)
            for tile in each(field.lightable)
        }
        # A monster can die only if one of these tiles burns. The smallest sets prune soonest.
        self.needs = sorted(
            (widen(1 << x.tile, int(HABITS[x.kind].walks_into_fire)) for x in field.monsters),
            key=int.bit_count,
        )
        self.tried: set[Tiles] = set()

    def completing(self, lit: Tiles, flames: Tiles) -> Tiles | None:
        if lit in self.tried:
            return None
        self.tried.add(lit)
        wanted = next((tiles for tiles in self.needs if not tiles & flames), 0)
        if not wanted:
            after = play_turn(self.floor, Turn.lighting(lit, self.wind)).floor
            if after.outcome is Outcome.CLEARED:
                return lit
            if not after.field.monsters:
                return None  # It has cost the last lantern.
            # Only a flame beside the first survivor, or on a village, can change its fate.
            first = after.field.monsters[0].id
            tile = next(x.tile for x in self.floor.field.monsters if x.id == first)
            wanted = (widen(1 << tile) | self.floor.field.villages) & ~flames
        if lit.bit_count() < self.floor.torches:
            for torch, more in self.flames_of.items():
                if more & wanted and (found := self.completing(lit | torch, flames | more)):
                    return found
        return None
