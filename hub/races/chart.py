"""The chart of how a race went: what each racer is placed by, against the time."""

from collections.abc import Sequence
from typing import NamedTuple

from hub.attempts.models import Outcome
from hub.attempts.queries import trail
from hub.races.ghosts import recording_of
from hub.races.models import Ghost, Lane, Race
from hub.races.results import Row

WIDTH, HEIGHT = 1000, 400
MOST_LINES = 6

Changes = Sequence[tuple[float, int]]
"""Milliseconds, and the progress or score from then on."""


class Line(NamedTuple):
    row: Row
    path: str


class Chart(NamedTuple):
    lines: list[Line]
    duration_ms: int
    top: int
    """The goal, or the highest score."""


def chart(race: Race, best_first: list[Row]) -> Chart:
    rows = [row for row in best_first if row.ghost or row.run.attempt_id][:MOST_LINES]
    duration_ms = max([1000, *(row.run.finished_ms for row in rows)])
    if race.game_track.by_time:
        trails, top = [_progress_of(row.run) for row in rows], race.goal
    else:
        trails = [_scores_of(row.run) for row in rows]
        top = max([1, *(score for each in trails for _, score in each)])
    lines = [
        Line(row, _steps(changes, row.run.finished_ms, duration_ms, top))
        for row, changes in zip(rows, trails, strict=True)
    ]
    return Chart(lines, duration_ms, top)


def _steps(changes: Changes, finished_ms: int, duration_ms: int, top: int) -> str:
    path = [f"M0 {HEIGHT}"]
    for ms, value in changes:
        path.append(f"H{round(WIDTH * ms / duration_ms)}V{HEIGHT - HEIGHT * max(0, value) // top}")
    return "".join([*path, f"H{WIDTH * finished_ms // duration_ms}"])


def _scores_of(run: Lane | Ghost) -> Changes:
    """A log stores no scores, so a person's run is replayed as their recording would be."""
    if isinstance(run, Ghost):
        return [(ms, score) for ms, _, score in run.trail]
    steps = recording_of(run.attempt).trail if run.attempt else []
    # A Daily can be played on after its race.
    return [(min(ms, run.finished_ms), score) for ms, _, score in steps if score <= run.score]


def _progress_of(run: Lane | Ghost) -> Changes:
    if isinstance(run, Ghost):
        return [(ms, progress) for ms, progress, _ in run.trail]
    return _trail_of(run)


def _trail_of(lane: Lane) -> Changes:
    changes = trail(lane.attempt_id or 0, lane.log_length)
    if lane.outcome != Outcome.WON or not changes or not changes[-1][0]:
        return changes
    # A Daily's clock leaves pauses out, so a finisher's line is stretched to their wall time.
    stretch = lane.finished_ms / changes[-1][0]
    return [(ms * stretch, progress) for ms, progress in changes]
