"""From a seed to a proved floor: lay one out, search it briefly, stage its finale, search again."""

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.generator.finale import stage_finale
from emberfall.engine.generator.first_turn import clearing_first_turn
from emberfall.engine.generator.layout import lay_out, monsters_on
from emberfall.engine.generator.rng import Rng
from emberfall.engine.line import Line, Par, play_line
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.rows import draw_field
from emberfall.engine.search.beam import find_par

QUICK_NODES = 1_000
PAR_NODES = 5_000
"""Both are for each monster on the floor."""


def generate_floor(number: int, seed: int, draw: int = 0) -> ProvedFloor:
    """Make floor `number`. Each `draw` gives another from the same seed."""
    rng = Rng(f"{seed:x}/{number}/{draw}")
    while True:
        floor = Floor.begin(number, lay_out(rng, monsters_on(number)))
        if proved := _prove(rng, floor):
            return proved


def fewest_turns(number: int) -> int:
    """Return the length below which a par line is too quick to make a puzzle."""
    return 2 if number == 1 else 3


def _prove(rng: Rng, floor: Floor) -> ProvedFloor | None:
    """Test a layout, cheapest checks first."""
    monsters, shortest = len(floor.field.monsters), fewest_turns(floor.number)
    if clearing_first_turn(floor):
        return None
    first_found = find_par(floor, QUICK_NODES * monsters)
    staged = first_found and stage_finale(rng, floor, first_found.line)
    if not staged:
        return None
    floor, line = staged
    if len(line) < shortest or clearing_first_turn(floor):
        return None
    par = _replay(floor, line)
    # The search is never told to take its time: a floor with a better, quicker line is dropped.
    for nodes in (QUICK_NODES, PAR_NODES):
        par = find_par(floor, nodes * monsters, known=par) or par
        if len(par.line) < shortest:
            return None
    return ProvedFloor(floor, _replay(floor, par.line))


def _replay(floor: Floor, line: Line) -> Par:
    """Score a line by the full rules, which is its proof."""
    *_, (end, _) = play_line(floor, line)
    if end.outcome is not Outcome.CLEARED or end.lanterns < floor.lanterns:
        raise AssertionError(f"The search and the rules disagree on {draw_field(floor.field)}.")
    return Par(end.score, line)
