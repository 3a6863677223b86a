"""What may be seen of a run. Nothing reaches a player unless it is listed here."""

from typing import Any

from emberfall.engine.events import describe, itemise
from emberfall.engine.floor import Floor
from emberfall.engine.grid import each, position
from emberfall.engine.line import play_line
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.rows import draw_field, draw_ground
from emberfall.engine.run import Phase, Run


def view(run: Run) -> dict[str, Any]:
    floor, opening = run.floor, run.dealt[run.stage].floor
    playing = run.phase is Phase.PLAYING
    undo = floor.last_torch if playing else None
    return view_floor(floor) | {
        "phase": run.phase.value,
        "turn": run.turn,
        "floor": floor.number,
        "stage": run.stage + 1,
        "floors": None if run.endless else len(run.dealt),
        "score": run.score,
        "par": run.par,
        "nightfall_budget": opening.nightfall,
        "torch_budget": opening.torches,
        "undo": None if undo is None else position(undo),
        "hopeless": playing and floor.hopeless,
        "lost_by": _lost_by(run),
    }


def glimpse(run: Run) -> dict[str, Any]:
    """Show a spectator the field at a glance."""
    floor = run.floor
    ground, held = draw_ground(floor.field), map(position, each(floor.field.held))
    return {
        "rows": draw_field(floor.field),
        "beneath": "".join(ground[row][column] for row, column in held),
        "floor": floor.number,
        "wind": floor.wind.name,
        "lanterns": floor.lanterns,
    }


def walkthrough(proved: ProvedFloor) -> dict[str, Any]:
    """Lay the par line out turn by turn. This gives the floor away."""
    floor, line = proved.floor, proved.par.line
    return {
        "floor": floor.number,
        "par": proved.par.score,
        "start": view_floor(floor),
        "turns": [
            turn.to_json() | {"events": list(events), "after": view_floor(after)}
            for turn, (after, events) in zip(line, play_line(floor, line), strict=True)
        ],
    }


def view_floor(floor: Floor) -> dict[str, Any]:
    return {
        "tiles": draw_ground(floor.field),
        "monsters": [describe(monster) for monster in floor.field.monsters],
        "wind": floor.wind.name,
        "torches": floor.torches,
        "lanterns": floor.lanterns,
        "nightfall": floor.nightfall,
        "floor_score": floor.score,
        "bonus": itemise(floor.bonus) if floor.bonus else None,
    }


def _lost_by(run: Run) -> str | None:
    if run.phase is not Phase.LOST:
        return None
    if run.resigned:
        return "resignation"
    return "nightfall" if run.floor.lanterns else "lanterns"
