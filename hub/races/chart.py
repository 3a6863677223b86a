"""The chart of how a race went: each racer's progress against the time."""

from collections.abc import Sequence
from typing import NamedTuple

from hub.attempts.models import Outcome
from hub.attempts.queries import trail
from hub.races.models import Ghost, Lane, Race
from hub.races.results import Row

WIDTH, HEIGHT = 1000, 400
MOST_LINES = 6


class Line(NamedTuple):
    row: Row
    path: str


class Chart(NamedTuple):
    lines: list[Line]
    duration_ms: int


def chart(race: Race, best_first: list[Row]) -> Chart:
    rows = [row for row in best_first if row.ghost or row.run.attempt_id][:MOST_LINES]
    duration_ms = max([1000, *(row.run.finished_ms for row in rows)])
    return Chart([Line(row, _steps(row.run, duration_ms, race.goal)) for row in rows], duration_ms)


def _steps(run: Lane | Ghost, duration_ms: int, goal: int) -> str:
    changes = run.trail if isinstance(run, Ghost) else _trail_of(run)
    path = [f"M0 {HEIGHT}"]
    for ms, progress, *_ in changes:
        path.append(f"H{round(WIDTH * ms / duration_ms)}V{HEIGHT - HEIGHT * progress // goal}")
    return "".join([*path, f"H{WIDTH * run.finished_ms // duration_ms}"])


def _trail_of(lane: Lane) -> Sequence[tuple[float, int]]:
    changes = trail(lane.attempt_id or 0, lane.log_length)
    if lane.outcome != Outcome.WON or not changes or not changes[-1][0]:
        return changes
    # A Daily's clock leaves pauses out, so a finisher's line is stretched to their wall time.
    stretch = lane.finished_ms / changes[-1][0]
    return [(ms * stretch, progress) for ms, progress in changes]
