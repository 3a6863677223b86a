"""The chart of how a race went: each racer's progress against the time."""

from dataclasses import dataclass

from hub.attempts.models import Outcome
from hub.attempts.queries import trail
from hub.races.models import Lane, Race

WIDTH, HEIGHT = 1000, 400
MOST_LINES = 6


@dataclass(frozen=True, slots=True)
class Line:
    seat_id: int
    name: str
    path: str


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[Line]
    duration_ms: int


def chart(race: Race, best_first: list[Lane]) -> Chart:
    lanes = [lane for lane in best_first if lane.attempt_id][:MOST_LINES]
    duration_ms = max([1000, *(lane.finished_ms for lane in lanes)])
    lines = [
        Line(lane.seat_id, lane.seat.name, _steps(lane, duration_ms, race.goal)) for lane in lanes
    ]
    return Chart(lines, duration_ms)


def _steps(lane: Lane, duration_ms: int, goal: int) -> str:
    changes = trail(lane.attempt_id or 0, lane.log_length)
    # A Daily's clock leaves pauses out, so a finisher's line is stretched to their wall time.
    stretch = 1.0
    if lane.outcome == Outcome.WON and changes and changes[-1][0]:
        stretch = lane.finished_ms / changes[-1][0]
    path = [f"M0 {HEIGHT}"]
    for elapsed_ms, progress in changes:
        x = round(WIDTH * elapsed_ms * stretch / duration_ms)
        path.append(f"H{x}V{HEIGHT - HEIGHT * progress // goal}")
    return "".join([*path, f"H{WIDTH * lane.finished_ms // duration_ms}"])
