"""What a line of play does, in a player's terms. Each test reads the line's own events."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from emberfall.engine.field import Field
from emberfall.engine.fire import spread
from emberfall.engine.floor import Floor
from emberfall.engine.grid import (
    FIELD,
    Direction,
    Tile,
    Tiles,
    distance,
    gather,
    rings,
    shift,
    tile_at,
    widen,
)
from emberfall.engine.line import Line, play_line
from emberfall.engine.monsters import Kind


class _Turn(NamedTuple):
    before: Field
    after: Field
    wind: Direction
    is_burning: bool
    is_turned: bool
    """The wind has changed on flames from an earlier turn, and they spread the new way."""
    front: Tiles
    """What those flames set fire to."""
    caught: Tiles
    steps: dict[int, Tile]
    kills: dict[int, Tile]


class Tactics:
    def __init__(self, floor: Floor, line: Line) -> None:
        self._field = floor.field
        self._turns = list(_turns(floor, line))
        self._shades = {x.id for x in floor.field.monsters if x.kind is Kind.SHADE}

    @property
    def burning_turns(self) -> int:
        return sum(x.is_burning for x in self._turns)

    def herds(self) -> bool:
        """Fire burns for three turns or more, a shade runs, and the wind turns on live fire."""
        return (
            self.burning_turns >= 3
            and any(self._shades & x.steps.keys() for x in self._turns)
            and any(x.is_turned for x in self._turns)
        )

    def sweeps_a_lane(self) -> bool:
        """Fire walks between walls for two turns running, and something dies on that ground."""
        for first, second in pairwise(self._turns):
            left, right = (shift(FIELD & ~self._field.stone, x) for x in first.wind.across)
            entered = first.caught & ~(left | right)
            swept = shift(entered, first.wind) & second.front & ~(left | right)
            if swept and widen(entered | swept, 2) & self._deaths():
                return True
        return False

    def pens_a_shade(self) -> bool:
        """A shade dies in an angle of stone, after two steps or more if there is time for them."""
        steps = Counter(id for x in self._turns for id in x.steps if id in self._shades)
        chased = {id for id in steps if steps[id] >= min(2, len(self._turns) - 1)}
        graves = [widen(1 << x.kills[id]) for x in self._turns for id in chased & x.kills.keys()]
        stone = self._field.stone
        return any(x & stone and (x & ~stone).bit_count() <= 3 for x in graves)

    def bends_a_front(self) -> bool:
        """A front kills two or more in the turn that the wind bends it, or the next."""
        kills = [
            sum((x.before.fresh | x.front) >> at & 1 for at in x.kills.values())
            for x in self._turns
        ]
        return any(x.is_turned and sum(kills[n : n + 2]) >= 2 for n, x in enumerate(self._turns))

    def crosses_ways(self) -> bool:
        """Two monsters that began far apart walk into one flame in one turn."""
        began = {x.id: x.tile for x in self._field.monsters}
        return any(
            here == there and distance(began[one], began[other]) >= 4
            for turn in self._turns
            for (one, here), (other, there) in combinations(turn.kills.items(), 2)
        )

    def closes_a_way(self) -> bool:
        """Ash lengthens a brute's way by four steps or more, or leaves it none."""
        for field in (x.after for x in self._turns[:-1]):
            ways = rings(field.villages, field.walkable)
            for steps, ring in enumerate(rings(field.villages, FIELD & ~field.stone)):
                if ring & field.held_by(Kind.BRUTE) & ~sum(ways[: steps + 4]):
                    return True
        return False

    def flares_brush(self) -> bool:
        return any((x.caught & x.before.brush).bit_count() > 1 for x in self._turns)

    def wades(self) -> bool:
        return any(x.after.held & x.after.water for x in self._turns)

    def _deaths(self) -> Tiles:
        return gather(at for x in self._turns for at in x.kills.values())


def _turns(floor: Floor, line: Line) -> Iterator[_Turn]:
    for turn, (after, events) in zip(line, play_line(floor, line), strict=True):
        field = floor.field
        caught = gather(tile_at(*at) for x in events if x["type"] == "spread" for at in x["fresh"])
        front = spread(field.flames, turn.wind, field.fuel, field.brush) & caught
        yield _Turn(
            before=field,
            after=after.field,
            wind=turn.wind,
            is_burning=bool(field.flames or turn.light),
            is_turned=turn.wind is not floor.wind and bool(front),
            front=front,
            caught=caught,
            steps={x["id"]: tile_at(*x["to"]) for x in events if x["type"] == "step"},
            kills={x["id"]: tile_at(*x["at"]) for x in events if x["type"] == "kill"},
        )
        floor = after
