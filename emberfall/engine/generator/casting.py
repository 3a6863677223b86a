"""Putting monsters where a given fire will herd them to one place and time.

A search seldom finds a large stack on a crowded floor, so par would be weak if it were left to one.
Here the line comes first. Each monster starts on a tile from which that line drives or leads it
into the fire on its last turn, and a spare torch is added to that turn when no such tile is left.
"""

from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from emberfall.engine.field import Field, number_monsters
from emberfall.engine.floor import LANTERNS, Floor, torches_for
from emberfall.engine.generator.rng import Rng
from emberfall.engine.grid import DIRECTIONS, Tile, Tiles, each, gather, shift, widen
from emberfall.engine.line import Line, Turn, play_line
from emberfall.engine.monsters import HABITS, Kind, Surroundings
from emberfall.engine.search.beam import find_par
from emberfall.engine.search.model import Model

HEAD_START = 4
"""No monster that makes for the villages begins nearer than this, even as the crow flies."""
LAST_MONSTER_TRIES = 3
LAST_MONSTER_NODES = 200

Cast: TypeAlias = dict[Tile, Kind]


class Walk(NamedTuple):
    """What a monster would do alone on the field, up to the line's last turn."""

    start: Tile
    end: Tiles
    exposed: Tiles
    """A flame on any of these would then kill it."""
    is_plain: bool
    """It sets foot on neither ash nor water."""


class Stage:
    """A field with no monsters, and the one fire that is to burn on it."""

    def __init__(self, number: int, ground: Field, line: Line) -> None:
        self.number, self.ground, self.line = number, ground, line
        model = Model(Floor(number, ground, LANTERNS, torches=1, nightfall=len(line)))
        node = model.root
        self.scenes: list[Surroundings] = []
        for turn in line:
            self.lightable = model.lightable(node)
            node = model.play(node, turn.wind, turn.tiles) or node
            self.scenes.append(model.surroundings(node))
        self.walks = cache(self._walks)

    def _walks(self, kind: Kind) -> list[Walk]:
        """Even a shade keeps off a village's doorstep."""
        near = widen(self.ground.villages, 1 if kind is Kind.SHADE else HEAD_START - 1)
        starts = each(self.ground.grass & ~(near | self.line[0].tiles))
        return [walk for tile in starts if (walk := self._walk(kind, tile))]

    def _walk(self, kind: Kind, start: Tile) -> Walk | None:
        habits, tile, is_plain = HABITS[kind], start, True
        for scene in self.scenes[:-1]:
            step = tile if scene.flames >> tile & 1 else habits.step(tile, scene, 0)
            if (scene.flames | scene.villages) >> step & 1:
                return None
            tile, is_plain = step, is_plain and bool(scene.refuge >> step & 1)
        step = habits.step(tile, self.scenes[-1], 0) if habits.walks_into_fire else tile
        return Walk(start, 1 << tile, 1 << tile | 1 << step, is_plain)

    def floor_of(self, cast: Cast) -> Floor:
        return Floor.begin(self.number, replace(self.ground, monsters=number_monsters(cast)))

    def line_with(self, strike: Tiles) -> Line:
        return (*self.line[:-1], Turn.lighting(strike, self.line[-1].wind))

    def survivors(self, cast: Cast, strike: Tiles) -> int | None:
        """Play them all together. None if one dies too soon, or a lantern is lost."""
        model = Model(self.floor_of(cast))
        node = model.root
        for turn in self.line[:-1]:
            after = model.play(node, turn.wind, turn.tiles)
            if after is None or after.score:
                return None
            node = after
        if strike & ~model.lightable(node):
            return None
        after = model.play(node, self.line[-1].wind, strike)
        return after and after.held.bit_count()


def cast_floor(
    rng: Rng, stage: Stage, kinds: tuple[Kind, ...], *, keeps_one: bool
) -> tuple[Floor, Line] | None:
    """With `keeps_one`, the stack misses one monster, and the line goes on to hunt it down."""
    waiting = rng.shuffled(kinds)
    last = waiting.pop() if keeps_one else None
    waiting.sort(key=lambda kind: kind is Kind.BRUTE)  # The rest first, since few tiles suit them.
    casting = _Casting(rng, stage)
    spare = torches_for(len(kinds)) - 1 - (keeps_one and rng.one_in(2))
    while waiting:
        placed = next((kind for kind in dict.fromkeys(waiting) if casting.add(kind)), None)
        if placed is None:
            placed, spare = waiting[0], spare - 1
            if spare < 0 or not casting.add_with_torch(placed):
                return None
        waiting.remove(placed)
    if last:
        return casting.add_last(last)
    return stage.floor_of(casting.cast), stage.line_with(casting.strike)


class _Casting:
    def __init__(self, rng: Rng, stage: Stage) -> None:
        self.stage, self.wind = stage, stage.line[-1].wind
        self.cast: Cast = {}
        self.strike: Tiles = 0
        self._flames = stage.scenes[-1].flames
        self._ends: Tiles = 0
        self._walks = cache(lambda kind: rng.shuffled(stage.walks(kind)))

    def add(self, kind: Kind) -> bool:
        doomed = [walk for walk in self._walks(kind) if walk.exposed & self._flames]
        return any(self._try(kind, walk, 0) for walk in self._best_first(kind, doomed))

    def add_with_torch(self, kind: Kind) -> bool:
        return any(
            self._try(kind, walk, torch)
            for walk in self._best_first(kind, self._walks(kind))
            for torch in (walk.exposed & ~walk.end, shift(walk.end, self.wind.opposite))
            if torch & self.stage.lightable & ~self._ends
        )

    def add_last(self, kind: Kind) -> tuple[Floor, Line] | None:
        line = self.stage.line_with(self.strike)
        casts = (self.cast | {x.start: kind} for x in self._best_first(kind, self._walks(kind)))
        missed = (cast for cast in casts if self.stage.survivors(cast, self.strike) == 1)
        for floor in map(self.stage.floor_of, islice(missed, LAST_MONSTER_TRIES)):
            *_, (after, _) = play_line(floor, line)
            if hunt := find_par(after, LAST_MONSTER_NODES):
                return floor, line + hunt.line
        return None

    def _try(self, kind: Kind, walk: Walk, torch: Tiles) -> bool:
        if self.stage.survivors(self.cast | {walk.start: kind}, self.strike | torch) != 0:
            return False
        self.cast[walk.start] = kind
        self.strike |= torch
        self._flames |= torch | shift(torch, self.wind)
        self._ends |= walk.end
        return True

    def _best_first(self, kind: Kind, walks: list[Walk]) -> list[Walk]:
        """Shades sheltered from different winds, which defeats the recipe.

        Of the rest, those that use ash or water, and then those that start well apart.
        """
        held = gather(self.cast)
        walks = [x for x in walks if not (held >> x.start & 1 or x.end & self._ends)]
        if kind is not Kind.SHADE:
            crowded = widen(held, 2)
            return sorted(walks, key=lambda walk: (walk.is_plain, crowded >> walk.start & 1))
        shades = gather(tile for tile in self.cast if self.cast[tile] is Kind.SHADE)
        reaches = [shift(self.stage.ground.grass, wind) for wind in DIRECTIONS]
        reaches = [tiles for tiles in reaches if not shades & ~tiles]
        return sorted(walks, key=lambda walk: sum(tiles >> walk.start & 1 for tiles in reaches))
