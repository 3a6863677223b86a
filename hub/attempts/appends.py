"""Conditional appends to many attempts' logs in one transaction.

An append lands only if its attempt is still open, still belongs to the socket that made it and has
exactly the log that the socket knows. So a repeat does nothing, and two processes cannot fork one.

The SQL is written out because this is the hot path: the ORM would spend longer building one UPDATE
than the whole of a move takes otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import compress
from typing import Any, NamedTuple

from django.db import connections, transaction

from hub.attempts.models import Attempt, ClockState, EntryKind, LogEntry, Outcome
from hub.prepared import plain_rows
from hub.protocol import Json, Standing

LOCK_ATTEMPTS = f"""
    SELECT id, epoch, log_length FROM {Attempt._meta.db_table}
    WHERE id IN ({{ids}}) AND outcome = '{Outcome.OPEN}' ORDER BY id {{lock}}
"""
UPDATE_ATTEMPTS = f"""
    UPDATE {Attempt._meta.db_table}
    SET played_epoch = epoch, log_length = column2, last_move = column3, clock_state = column4,
        elapsed_ms = column5, heard_at = column6{{as_time}}, pauses = column7,
        progress = column8, goal = column9, score = column10, away_ms = column11,
        lease_id = column12
    FROM (VALUES {{rows}}) AS batch WHERE id = column1
"""
INSERT_ENTRIES = f"""
    INSERT INTO {LogEntry._meta.db_table}
        (attempt_id, position, kind, body, elapsed_ms, away_ms, progress)
    VALUES {{rows}}
"""
ROWS_PER_STATEMENT = 1000


class PendingEntry(NamedTuple):
    kind: EntryKind
    body: str
    elapsed_ms: int
    away_ms: int
    progress: int


@dataclass(slots=True)
class Append:
    attempt_id: int
    epoch: int
    position: int
    """The length of the log before these entries."""
    entries: list[PendingEntry]
    last_move: int
    clock_state: ClockState
    elapsed_ms: int
    away_ms: int
    heard_at: datetime | None
    pauses: int
    standing: Standing
    ended_at: datetime | None
    glimpse: Json | None
    """Not stored: it is for the attempt's audience, once the entries are."""
    waiting_since: float = 0
    """Not stored: when the first entry arrived, by `time.monotonic`."""


@transaction.atomic(savepoint=False)
def store(appends: Sequence[Append], lease_id: int = 0) -> list[bool]:
    """Store the appends whose conditions hold, and say for each whether it landed."""
    expected = _lock_open([append.attempt_id for append in appends])
    landed = []
    for append in appends:
        condition = (append.attempt_id, append.epoch, append.position)
        landed.append(condition in expected)
        expected.discard(condition)
    _write(list(compress(appends, landed)), lease_id)
    return landed


def _lock_open(attempt_ids: list[int]) -> set[tuple[int, int, int]]:
    """Lock in one order, which keeps two processes' batches from deadlocking."""
    connection = connections["default"]
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    sql = LOCK_ATTEMPTS.format(ids=_slots(len(attempt_ids)), lock=lock)
    return set(plain_rows(sql, attempt_ids, width=3))


def _write(appends: Sequence[Append], lease_id: int) -> None:
    connection = connections["default"]
    as_datetime = connection.ops.adapt_datetimefield_value
    updates: list[tuple[Any, ...]] = [
        (
            append.attempt_id,
            append.position + len(append.entries),
            append.last_move,
            append.clock_state.value,
            append.elapsed_ms,
            as_datetime(append.heard_at),
            append.pauses,
            append.standing.progress,
            append.standing.goal,
            append.standing.score,
            append.away_ms,
            lease_id,
        )
        for append in appends
    ]
    entries: list[tuple[Any, ...]] = [
        (append.attempt_id, position, kind.value, body, elapsed_ms, away_ms, progress)
        for append in appends
        for position, (kind, body, elapsed_ms, away_ms, progress) in enumerate(
            append.entries, append.position
        )
    ]
    # PostgreSQL cannot tell the type of a column of NULLs.
    as_time = "::timestamptz" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for statement, rows in [(UPDATE_ATTEMPTS, updates), (INSERT_ENTRIES, entries)]:
            # Not `executemany`, which gives the interpreter lock away and waits for it on each row.
            for first in range(0, len(rows), ROWS_PER_STATEMENT):
                some = rows[first : first + ROWS_PER_STATEMENT]
                slots = ",".join([f"({_slots(len(some[0]))})"] * len(some))
                values = [value for row in some for value in row]
                cursor.execute(statement.format(rows=slots, as_time=as_time), values)


def _slots(count: int) -> str:
    return ",".join(["%s"] * count)
