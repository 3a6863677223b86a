"""The chart of how a race went: each racer's progress against the time."""

from dataclasses import dataclass

from hub.attempts.trail import Trail, trails
from hub.races.models import Lane, Race

WIDTH, HEIGHT = 1000, 400
MOST_LINES = 6


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    path: str


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[Line]
    duration_ms: int


def chart(race: Race, best_first: list[Lane]) -> Chart:
    lanes = [lane for lane in best_first if lane.attempt_id][:MOST_LINES]
    found = trails([lane.attempt_id for lane in lanes if lane.attempt_id])
    duration_ms = max([1000, *(lane.finished_ms for lane in lanes)])
    lines = [
        Line(lane.seat.name, _steps(found[lane.attempt_id], lane, duration_ms, race.goal))
        for lane in lanes
        if lane.attempt_id
    ]
    return Chart(lines, duration_ms)


def _steps(trail: Trail, lane: Lane, duration_ms: int, goal: int) -> str:
    path = [f"M0 {HEIGHT}"]
    for elapsed_ms, progress in trail:
        if elapsed_ms <= lane.finished_ms:  # An attempt at a Daily can go on after its lane.
            path.append(
                f"H{WIDTH * elapsed_ms // duration_ms}V{HEIGHT - HEIGHT * progress // goal}"
            )
    return "".join([*path, f"H{WIDTH * lane.finished_ms // duration_ms}"])
