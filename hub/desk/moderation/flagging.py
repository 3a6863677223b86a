"""Flags an implausible result, in the transaction that stores it.

This runs with every finishing move, so it reads the log at most once and never applies the rules.
"""

import json
from hashlib import sha256
from itertools import pairwise
from math import ceil
from typing import Any

from django.dispatch import receiver

from hub.attempts.models import Attempt, EntryKind, Mode
from hub.attempts.signals import attempt_ended
from hub.dailies.models import Daily
from hub.desk.moderation.models import Flag, RunDigest, Sign

Signs = dict[Sign, dict[str, float]]

QUICKEST_TAP_MS = 150
FEWEST_TAPS = 5
"""Fewer moves than this make no average."""
FEWEST_IN_A_BURST = 3
SHARE_OF_LIMIT = 60
"""A time limit tells how hard a track is: a win may take a second for each of its minutes."""
LEAST_MS_A_MOVE = 500
"""Where there is no limit, for each move of the puzzle's own winning line."""
SHORTEST_COPY = 20
"""Shorter runs can be alike by chance."""


@receiver(attempt_ended)
def flag_if_implausible(attempt: Attempt, **_: Any) -> None:
    if competes(attempt) and (signs := signs_in(attempt)) and not _is_voided(attempt):
        Flag.objects.create(attempt=attempt, signs=signs)


def competes(attempt: Attempt) -> bool:
    """Whether a result could take a place on a leaderboard. A guest's does, once they sign up."""
    if attempt.mode == Mode.FREE:
        return attempt.ranked and attempt.score > 0
    return attempt.mode == Mode.DAILY and attempt.ranked and (attempt.is_won or attempt.score > 0)


def _is_voided(attempt: Attempt) -> bool:
    return Daily.objects.filter(puzzle=attempt.puzzle_id, voided_at__isnull=False).exists()


def signs_in(attempt: Attempt) -> Signs:
    signs = _speed(attempt)
    if attempt.mode == Mode.DAILY and attempt.is_won:
        # A score means that there are many ways to win. Without one, time is what counts.
        signs |= _copying(attempt) if attempt.score else _bursts(attempt)
    if Sign.TAPPING in signs:
        signs.pop(Sign.BURST, None)  # It would say the same again.
    return signs


def _speed(attempt: Attempt) -> Signs:
    signs: Signs = {}
    moves, elapsed_ms = attempt.last_move, attempt.elapsed_ms
    if moves >= FEWEST_TAPS and elapsed_ms < moves * QUICKEST_TAP_MS:
        signs[Sign.TAPPING] = {"moves": moves, "ms_each": elapsed_ms // moves}
    if attempt.limit_ms:
        least_ms = attempt.limit_ms // SHARE_OF_LIMIT
    else:
        least_ms = len(attempt.puzzle.line) * LEAST_MS_A_MOVE
    if attempt.is_won and elapsed_ms < least_ms:
        signs[Sign.HASTE] = {"seconds": elapsed_ms // 100 / 10, "least": ceil(least_ms / 1000)}
    return signs


def _bursts(attempt: Attempt) -> Signs:
    """Moves that arrive while the clock is stopped all bear one time, and a script's nearly so."""
    reached_at: dict[int, int] = {}
    for progress, ms in attempt.log.order_by("position").values_list("progress", "elapsed_ms"):
        if progress:
            reached_at.setdefault(progress, ms)
    hurried: set[int] = set()
    for (one, then), (other, later) in pairwise(reached_at.items()):
        if later - then < QUICKEST_TAP_MS:
            hurried |= {one, other}
    if len(hurried) < FEWEST_IN_A_BURST or 2 * len(hurried) <= attempt.goal:
        return {}
    sign = Sign.STOPPED_CLOCK if attempt.pauses else Sign.BURST
    return {sign: {"steps": len(hurried), "goal": attempt.goal}}


def _copying(attempt: Attempt) -> Signs:
    """Catches a run that was rehearsed as a guest, passed on by a friend, or leaked by staff."""
    if attempt.last_move < SHORTEST_COPY:
        return {}
    log = attempt.log.filter(kind=EntryKind.MOVE).order_by("position")
    moves = list(log.values_list("body", flat=True))
    if moves == list(attempt.puzzle.line):
        return {Sign.PUZZLES_LINE: {"moves": len(moves)}}
    digest = sha256(json.dumps([attempt.puzzle_id, moves]).encode()).hexdigest()
    first, is_new = RunDigest.objects.get_or_create({"attempt": attempt}, digest=digest)
    return {} if is_new else {Sign.TWIN: {"moves": len(moves), "result": first.attempt_id}}
