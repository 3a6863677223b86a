"""Finds the turn at which each floor of a run left par's reach.

A line that reaches par is proof that par was in reach, and `ceiling` may prove that it was not.
Between the two, a search has merely found nothing, and the findings keep that apart.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.line import Line, Par, Turn, play_line
from emberfall.engine.moves import play_move
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.run import Run
from emberfall.engine.scoring import Bonus, kill_points, stack_points
from emberfall.engine.search.beam import find_par
from emberfall.engine.views import view_floor
from hub.protocol import IllegalMove, TimedMove

NODES = 3_000
"""Searched from each position, for the best score that was left."""
SECOND_LOOK = 5
"""Times as many are spent on a position before par is called out of its reach."""
NODES_A_RUN = 200_000
"""A longer run gets fewer from each position."""


class PlayedTurn(NamedTuple):
    turn: Turn
    ms: int
    """When it was resolved."""
    after: Floor


@dataclass(frozen=True, slots=True)
class PlayedFloor:
    start: Floor
    """With the lanterns that the run brought to it."""
    par: Par
    turns: list[PlayedTurn]

    @property
    def positions(self) -> list[Floor]:
        """Before each turn, and after the last."""
        return [self.start, *(played.after for played in self.turns)]

    @property
    def line(self) -> Line:
        return tuple(played.turn for played in self.turns)

    @property
    def is_short_of_par(self) -> bool:
        return self.positions[-1].score < self.par.score


def analyse(floors: Sequence[ProvedFloor], moves: Iterable[TimedMove]) -> list[dict[str, Any]]:
    played = _played_floors(floors, moves)
    searches = sum(len(x.positions) + 2 * SECOND_LOOK for x in played if x.is_short_of_par)
    return [_findings(floor, min(NODES, NODES_A_RUN // max(1, searches))) for floor in played]


def ceiling(floor: Floor) -> int:
    """Return a score that no line can beat: that of burning every monster next turn."""
    if floor.outcome is not Outcome.PLAYING or floor.hopeless:
        return floor.score
    field = floor.field
    torches = floor.torches if field.flames else floor.torches - 1
    bonus = Bonus(torches, field.villages.bit_count(), floor.nightfall - 1)
    return floor.score + stack_points(floor.number, len(field.monsters)) + bonus.total


def _played_floors(floors: Sequence[ProvedFloor], moves: Iterable[TimedMove]) -> list[PlayedFloor]:
    run = Run.begin(tuple(floors), endless=True)  # Later floors may as well be dealt at once.
    played = [PlayedFloor(run.floor, floors[0].par, [])]
    for ms, move in moves:
        before, (run, _) = run, play_move(run, move)
        if run.stage > before.stage:
            played.append(PlayedFloor(run.floor, floors[run.stage].par, []))
        elif run.turn > before.turn:
            turns = played[-1].turns
            burning = (turns[-1].after if turns else played[-1].start).field.fresh
            turn = Turn.lighting(before.floor.field.fresh & ~burning, before.floor.wind)
            turns.append(PlayedTurn(turn, ms, run.floor))
    return played


def _findings(floor: PlayedFloor, nodes: int) -> dict[str, Any]:
    par, positions, turns = floor.par.score, floor.positions, floor.turns
    findings = {
        "floor": floor.start.number,
        "par": par,
        "score": positions[-1].score,
        "start": view_floor(floor.start),
        "turns": [played.turn.to_json() | {"ms": played.ms} for played in turns],
        "par_line": _written(floor.par.line),
    }
    if not floor.is_short_of_par:
        return findings
    best = _best_lines(floor, nodes)
    findings["best"] = [each.score for each in best]
    kept = max(index for index, each in enumerate(best) if each.score >= par)
    if kept < len(turns):
        out_of_reach = (index for index, each in enumerate(positions) if ceiling(each) < par)
        findings["slip"] = _fork(floor, best, kept) | {
            "proved_after": next(out_of_reach, None),
            "nodes": nodes * SECOND_LOOK,
        }
    elif kept:
        findings["unfinished"] = _written((*floor.line, *best[kept].line))
    # Par is often lost by a few points of bonus, long before the turn that mattered.
    losses = {index: best[index].score - best[index + 1].score for index in range(kept, len(turns))}
    worst = max(losses, key=losses.__getitem__, default=kept)
    if worst != kept and losses[worst] >= kill_points(floor.start.number, 1):
        findings["costliest"] = _fork(floor, best, worst)
    return findings


def _fork(floor: PlayedFloor, best: list[Par], index: int) -> dict[str, Any]:
    """A turn, and the whole line that would have done better from there."""
    return {
        "turn": index + 1,
        "ms": floor.turns[index].ms,
        "before": best[index].score,
        "after": best[index + 1].score,
        "line": _written((*floor.line[:index], *best[index].line)),
    }


def _best_lines(floor: PlayedFloor, nodes: int) -> list[Par]:
    """For each position, the best line found from it. No later one scores more."""
    positions, line, par = floor.positions, floor.line, floor.par
    best = [Par(positions[-1].score, line[index:]) for index in range(len(positions))]

    def learn(index: int, found: Par) -> None:
        """A line from one position is also one from each before it, by the turns played."""
        for earlier in range(index + 1):
            if found.score > best[earlier].score:
                best[earlier] = Par(found.score, (*line[earlier:index], *found.line))

    learn(0, par)
    for index in reversed(range(len(positions))):
        # The rest of the par line often still works after a turn that was not quite its own.
        if found := _tried(positions[index], par.line[index:]):
            learn(index, found)
        if found := _searched(positions[index], best[index].score, nodes):
            learn(index, found)
    for index, position in enumerate(positions):
        if best[index].score < par.score:
            if not (found := _searched(position, par.score - 1, nodes * SECOND_LOOK)):
                break
            learn(index, found)
    return best


def _searched(floor: Floor, to_beat: int, nodes: int) -> Par | None:
    if ceiling(floor) <= to_beat:
        return None
    found = find_par(floor, nodes, known=Par(to_beat, ()))
    tried = _tried(floor, found.line) if found else None
    return tried if tried and tried.score > to_beat else None


def _tried(floor: Floor, line: Line) -> Par | None:
    """Score a line by the full rules, unless they refuse it."""
    try:
        *_, end = floor, *(after for after, _ in play_line(floor, line))
    except IllegalMove:
        return None
    return Par(end.score, line)


def _written(line: Line) -> list[dict[str, Any]]:
    return [turn.to_json() for turn in line]
