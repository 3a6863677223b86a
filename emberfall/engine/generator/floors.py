"""From a seed to a proved floor: lay an idea out, cast monsters for its line, then test it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.generator.casting import Stage, cast_floor
from emberfall.engine.generator.depths import (
    FIRST_BRUSH,
    FIRST_WATER,
    Depth,
    band_of,
    draw_depth,
)
from emberfall.engine.generator.ideas import DESIGNS, Idea
from emberfall.engine.generator.rating import rate
from emberfall.engine.generator.recipe import clearing_recipe, clearing_strike, largest_strike
from emberfall.engine.generator.rng import Rng
from emberfall.engine.generator.terrain import lay_ground
from emberfall.engine.line import Line, Par, largest_stack, play_line
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.rows import draw_field
from emberfall.engine.search.beam import find_par, improve_par
from emberfall.engine.search.playout import play_greedily
from emberfall.engine.tactics import Tactics

FIRST_NODES, SECOND_NODES = 700, 3_000
"""Most lines that can be beaten at all are beaten by these, which saves the full search."""
PATIENCE = 150
"""Grounds laid for one idea, before the next has its turn."""
CASTS = 4
"""Ground that has given one candidate is likely to give more, up to this many."""
SPARE_TURNS = 2
"""On a short night, beyond those of the line that the floor was built on."""
FIRST_USES = {
    FIRST_BRUSH: Tactics.flares_brush,
    FIRST_WATER: Tactics.wades,
}
"""On the floor that brings a kind of ground in, the par line shows what it does."""


def generate_floors(numbers: Iterable[int], seed: int) -> list[ProvedFloor]:
    """Make up to three floors, each on another idea."""
    floors: list[ProvedFloor] = []
    for number in numbers:
        floors.append(generate_floor(number, seed, used=[each.idea for each in floors]))
    return floors


def generate_floor(
    number: int, seed: int, draw: int = 0, used: Collection[str | None] = ()
) -> ProvedFloor:
    """Make floor `number`. Each `draw` gives another from the same seed."""
    rng = Rng(f"{seed:x}/{number}/{draw}")
    depth = draw_depth(rng, number)
    ideas = rng.shuffled(idea for idea in depth.ideas if idea not in used)
    proofs = (
        _prove(rng, ideas, *candidate)
        for laid in count()
        for candidate in _candidates(rng, number, depth, ideas[laid // PATIENCE % len(ideas)])
    )
    return next(filter(None, proofs))


def _candidates(
    rng: Rng, number: int, depth: Depth, idea: Idea
) -> Iterator[tuple[Idea, Floor, Line]]:
    if not (laid := lay_ground(rng, DESIGNS[idea].draw(rng), depth)):
        return
    stage = Stage(number, *laid)
    for _ in range(CASTS):
        cast = cast_floor(rng, stage, depth.draw_kinds(rng), keeps_one=rng.one_in(2))
        if not cast or not _idea_of(*cast, [idea]):
            return
        floor, line = cast
        if depth.has_short_night:
            floor = replace(floor, nightfall=len(line) + SPARE_TURNS)
        if depth.resists_greed and not play_greedily(floor).survivors:
            continue
        if not (clearing_strike(floor) if number == 1 else _yields_to_recipe(floor, line)):
            yield idea, floor, line


def _yields_to_recipe(floor: Floor, line: Line) -> bool:
    """Where the line leaves a monster for later, a strike that left only one would rival it."""
    return largest_strike(floor) >= largest_stack(floor, line) or clearing_recipe(floor) is not None


def _idea_of(floor: Floor, line: Line, ideas: list[Idea]) -> Idea | None:
    """The first of these that the line shows, if it is fit to be a par line at all."""
    tactics = Tactics(floor, line)
    if floor.number > 1 and not tactics.herds():
        return None
    if (uses_its_piece := FIRST_USES.get(floor.number)) and not uses_its_piece(tactics):
        return None
    return next((idea for idea in ideas if DESIGNS[idea].is_shown_by(tactics)), None)


def _prove(
    rng: Rng, ideas: list[Idea], built_on: Idea, floor: Floor, line: Line
) -> ProvedFloor | None:
    """The search is never told to herd: a floor whose best line does not is dropped."""
    ideas = [built_on, *ideas]
    par = _replay(floor, line)
    par = find_par(floor, FIRST_NODES, known=par) or par
    if not _idea_of(floor, par.line, ideas):
        return None
    if (rating := rate(floor, par.score, rng)) not in band_of(floor.number):
        return None
    par = find_par(floor, SECOND_NODES, known=par) or par
    if not _idea_of(floor, par.line, ideas):
        return None
    par = _replay(floor, improve_par(floor, par).line)
    idea = _idea_of(floor, par.line, ideas)
    return ProvedFloor(floor, par, idea, rating) if idea else None


def _replay(floor: Floor, line: Line) -> Par:
    """Score a line by the full rules, which is its proof."""
    *_, (end, _) = play_line(floor, line)
    if end.outcome is not Outcome.CLEARED or end.lanterns < floor.lanterns:
        raise AssertionError(f"The search and the rules disagree on {draw_field(floor.field)}.")
    return Par(end.score, line)
