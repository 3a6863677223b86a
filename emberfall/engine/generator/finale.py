"""Reshaping a floor so that one turn can burn every monster.

No stack is worth more, so nobody can beat such a floor's par except by a little on the bonus. The
search seldom finds one on a crowded floor by itself, but it comes close. The monsters that its
largest stack misses are then moved to places from which the same line catches them too.
"""

from collections.abc import Iterator
from dataclasses import replace

from emberfall.engine.field import Field, Kind, number_monsters
from emberfall.engine.floor import Floor
from emberfall.engine.generator.layout import fewest_of_a_kind, start_tiles
from emberfall.engine.generator.rng import Rng
from emberfall.engine.grid import Tile, each
from emberfall.engine.line import Line, play_line
from hub.protocol import IllegalMove


def stage_finale(rng: Rng, floor: Floor, line: Line) -> tuple[Floor, Line] | None:
    """Return a like floor, and the part of `line` whose last turn burns all that stand on it."""
    stacks = [resolved.killed for resolved in play_line(floor, line)]
    caught = max(stacks, key=len)
    line = line[: stacks.index(caught) + 1]
    monsters = floor.field.monsters
    field = replace(floor.field, monsters=tuple(m for m in monsters if m.id in caught))
    for stray in (monster for monster in monsters if monster.id not in caught):
        trials = _placings(rng, field, stray.kind, fewest_of_a_kind(len(monsters)))
        fit = next((trial for trial in trials if _burns_all(floor, trial, line)), None)
        if fit is None:
            return None
        field = fit
    return replace(floor, field=field), line


def _placings(rng: Rng, field: Field, kind: Kind, fewest: int) -> Iterator[Field]:
    """Yield the field with one monster more: of `kind`, or else of the other if enough remain."""
    kinds = [kind]
    if field.held_by(kind).bit_count() >= fewest:
        kinds += [other for other in Kind if other is not kind]
    for newcomer in kinds:
        places = start_tiles(newcomer, field.walkable, field.villages) & ~field.held
        for tile in rng.shuffled(each(places)):
            yield _with_monster(field, newcomer, tile)


def _with_monster(field: Field, kind: Kind, tile: Tile) -> Field:
    tiles = {each_kind: field.held_by(each_kind) for each_kind in Kind}
    tiles[kind] |= 1 << tile
    return replace(field, monsters=number_monsters(tiles[Kind.BRUTE], tiles[Kind.SHADE]))


def _burns_all(floor: Floor, field: Field, line: Line) -> bool:
    """Whether every monster of `field` lives until the line's last turn and dies in it."""
    try:
        for number, (after, _) in enumerate(play_line(replace(floor, field=field), line), start=1):
            expected = 0 if number == len(line) else len(field.monsters)
            if len(after.field.monsters) != expected or after.lanterns < floor.lanterns:
                return False
    except IllegalMove:  # the newcomer stands where a torch must go
        return False
    return True
