"""Flags an implausible result for a moderator, in the transaction that stores it."""

import json
from hashlib import sha256

from hub.attempts.models import Attempt, EntryKind
from hub.attempts.modes import Mode
from hub.attempts.plausibility import Sign, Signs, competes
from hub.dailies.models import Daily
from hub.moderation.models import Flag, RunDigest

SHORTEST_COPY = 20
"""Shorter runs can be alike by chance."""


def flag_if_implausible(attempt: Attempt, signs: Signs) -> None:
    if competes(attempt) and attempt.mode != Mode.FREE and attempt.is_won and attempt.score:
        signs = signs | _copying(attempt)
    if signs and not _is_voided(attempt):
        Flag.objects.create(attempt=attempt, signs=signs)


def _is_voided(attempt: Attempt) -> bool:
    return Daily.objects.filter(puzzle=attempt.puzzle_id, voided_at__isnull=False).exists()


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
