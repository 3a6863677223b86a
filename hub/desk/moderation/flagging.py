"""Flags an implausible result, in the transaction that stores it.

This runs with every finishing move. So each check first asks the attempt's own columns, and reads
the log only when they leave a doubt.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.dispatch import receiver

from hub.attempts.models import Attempt, EntryKind, Mode
from hub.attempts.signals import attempt_ended
from hub.desk.moderation.models import Flag, Sign
from leaderboards.models import Score

Figures = dict[str, float]

QUICKEST_TAP_MS = 150
FEWEST_TAPS = 5
"""Fewer moves than this make no average."""
SHARE_OF_LIMIT = 60
"""A time limit tells how hard a track is: a win may take a second for each of its minutes."""
LEAST_MS_A_MOVE = 500
"""Where there is no limit, for each move of the puzzle's own winning line."""
SHORTEST_COPY = 20
"""Shorter runs can be alike by chance."""
MOST_TWINS_COMPARED = 3


@receiver(attempt_ended)
def flag_if_implausible(attempt: Attempt, **_: Any) -> None:
    if not competes(attempt):
        return
    if signs := {sign: figures for sign, check in CHECKS.items() if (figures := check(attempt))}:
        Flag.objects.create(attempt=attempt, signs=signs)


def competes(attempt: Attempt) -> bool:
    """Whether a result could take a place on a leaderboard. A guest's does, once they sign up."""
    if attempt.mode == Mode.FREE:
        return attempt.ranked and attempt.score > 0
    return attempt.mode == Mode.DAILY and attempt.ranked and (attempt.is_won or attempt.score > 0)


def _tapping(attempt: Attempt) -> Figures | None:
    moves = attempt.last_move
    if moves >= FEWEST_TAPS and attempt.elapsed_ms < moves * QUICKEST_TAP_MS:
        return {"moves": moves, "ms_each": attempt.elapsed_ms // moves}
    return None


def _haste(attempt: Attempt) -> Figures | None:
    if attempt.limit_ms:
        least_ms = attempt.limit_ms // SHARE_OF_LIMIT
    else:
        least_ms = len(attempt.puzzle.line) * LEAST_MS_A_MOVE
    if attempt.is_won and attempt.elapsed_ms < least_ms:
        return {"seconds": attempt.elapsed_ms // 100 / 10, "least": -(-least_ms // 1000)}
    return None


def _stopped_clock(attempt: Attempt) -> Figures | None:
    """Moves that arrive while the clock is stopped all bear the same time."""
    if not (attempt.is_won and attempt.pauses and attempt.limit_ms):
        return None
    steps = reached = 0
    log = attempt.log.order_by("position").values_list("elapsed_ms", "progress")
    for _, group in groupby(log, key=lambda entry: entry[0]):
        standings = [progress for _, progress in group]
        if len(standings) > 1:
            steps += max(0, standings[-1] - reached)
        reached = standings[-1]
    if 2 * steps > attempt.goal:
        return {"steps": min(steps, attempt.goal), "goal": attempt.goal}
    return None


def _puzzles_line(attempt: Attempt) -> Figures | None:
    line = attempt.puzzle.line
    if (
        _could_be_a_copy(attempt)
        and attempt.last_move == len(line)
        and _moves(attempt) == list(line)
    ):
        return {"moves": len(line)}
    return None


def _twin(attempt: Attempt) -> Figures | None:
    """Catches a run that was rehearsed as a guest, or passed on by a friend."""
    if not _could_be_a_copy(attempt):
        return None
    alike = Score.objects.filter(
        daily__puzzle=attempt.puzzle_id, points=attempt.score, attempt__last_move=attempt.last_move
    )
    earlier = alike.exclude(attempt=attempt).select_related("attempt").order_by("finished_at")
    for score in earlier[:MOST_TWINS_COMPARED]:
        if _moves(score.attempt) == _moves(attempt):
            return {"moves": attempt.last_move, "result": score.pk}
    return None


def _could_be_a_copy(attempt: Attempt) -> bool:
    """Only where there are many ways to win: a puzzle with one answer has no score."""
    is_scored_win = attempt.mode == Mode.DAILY and attempt.is_won and attempt.score > 0
    return is_scored_win and attempt.last_move >= SHORTEST_COPY


def _moves(attempt: Attempt) -> list[str]:
    moves = attempt.log.filter(kind=EntryKind.MOVE).order_by("position")
    return list(moves.values_list("body", flat=True))


CHECKS: dict[Sign, Callable[[Attempt], Figures | None]] = {
    Sign.TAPPING: _tapping,
    Sign.HASTE: _haste,
    Sign.STOPPED_CLOCK: _stopped_clock,
    Sign.PUZZLES_LINE: _puzzles_line,
    Sign.TWIN: _twin,
}
