"""Conditional appends to many attempts' logs in one transaction.

An append lands only if its attempt is still open, still belongs to the socket that made it and has
exactly the log that the socket knows. So a repeat does nothing, and two processes cannot fork one.

The SQL is written out because this is the hot path: the ORM would spend longer building one UPDATE
than the whole of a move takes otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import connections, transaction

from hub.attempts import ending
from hub.attempts.models import Attempt, ClockState, EntryKind, LogEntry, Outcome
from hub.protocol import Json, Standing

UPDATE_ATTEMPT = f"""
    UPDATE {Attempt._meta.db_table}
    SET played_epoch = epoch, log_length = %s, last_move = %s, clock_state = %s, elapsed_ms = %s,
        heard_at = %s, pauses = %s, progress = %s, goal = %s, score = %s
    WHERE id = %s
"""
INSERT_ENTRY = f"""
    INSERT INTO {LogEntry._meta.db_table} (attempt_id, position, kind, body, elapsed_ms, progress)
    VALUES (%s, %s, %s, %s, %s, %s)
"""


class Entry(NamedTuple):
    kind: EntryKind
    body: str
    elapsed_ms: int
    progress: int


@dataclass(slots=True)
class Append:
    attempt_id: int
    epoch: int
    position: int
    """The length of the log before these entries."""
    entries: list[Entry]
    last_move: int
    clock_state: ClockState
    elapsed_ms: int
    heard_at: datetime | None
    pauses: int
    standing: Standing
    ended_at: datetime | None
    glimpse: Json | None
    """Not stored: it is for the attempt's audience, once the entries are."""


@transaction.atomic
def store(appends: Sequence[Append]) -> list[bool]:
    """Store the appends whose conditions hold, and say for each whether it landed."""
    # Locking in one order keeps two processes' batches from deadlocking.
    expected = set(
        Attempt.objects.select_for_update(no_key=True)
        .filter(pk__in=[append.attempt_id for append in appends], outcome=Outcome.OPEN)
        .order_by("pk")
        .values_list("pk", "epoch", "log_length")
    )
    landed = []
    for append in appends:
        condition = (append.attempt_id, append.epoch, append.position)
        landed.append(condition in expected)
        expected.discard(condition)
    accepted = [append for append, lands in zip(appends, landed, strict=True) if lands]
    _write(accepted)
    for append in accepted:
        if append.ended_at and (attempt := ending.lock(append.attempt_id)):
            ending.end(attempt, append.ended_at)
    return landed


def _write(appends: Sequence[Append]) -> None:
    connection = connections["default"]
    as_datetime = connection.ops.adapt_datetimefield_value
    updates = [
        (
            append.position + len(append.entries),
            append.last_move,
            append.clock_state.value,
            append.elapsed_ms,
            as_datetime(append.heard_at),
            append.pauses,
            append.standing.progress,
            append.standing.goal,
            append.standing.score,
            append.attempt_id,
        )
        for append in appends
    ]
    entries = [
        (append.attempt_id, position, kind.value, body, elapsed_ms, progress)
        for append in appends
        for position, (kind, body, elapsed_ms, progress) in enumerate(
            append.entries, append.position
        )
    ]
    with connection.cursor() as cursor:
        if updates:
            cursor.executemany(UPDATE_ATTEMPT, updates)
        if entries:
            cursor.executemany(INSERT_ENTRY, entries)
