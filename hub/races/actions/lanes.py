"""Closing lanes, and storing many in one statement."""

from collections.abc import Sequence
from datetime import datetime

from django.db import connection

from hub.attempts.models import Outcome
from hub.clock import MILLISECOND
from hub.races.models import Lane

# Written out, since `bulk_update` takes longer to build this than a whole finish takes otherwise.
UPDATE_LANES = f"""
    UPDATE {Lane._meta.db_table}
    SET outcome = column2, stop_reason = column3, place = CAST(column4 AS smallint),
        finished_ms = column5, progress = column6, score = column7, log_length = column8
    FROM (VALUES {{rows}}) AS batch WHERE id = column1
"""
COLUMNS = (
    *("id", "outcome", "stop_reason", "place"),
    *("finished_ms", "progress", "score", "log_length"),
)
ROW = f"({','.join(['%s'] * len(COLUMNS))})"


def close_lane(lane: Lane, outcome: Outcome, at: datetime) -> None:
    """Give it its result, for `save_lanes` to store."""
    lane.outcome = outcome.value
    lane.finished_ms = max(0, (at - lane.race.starts_at) // MILLISECOND)
    if lane.attempt:
        lane.progress, lane.score = lane.attempt.progress, lane.attempt.score
        lane.log_length = lane.attempt.log_length


def save_lanes(lanes: Sequence[Lane]) -> None:
    """Store the results of lanes that were read with their rooms locked."""
    if lanes:
        values = [getattr(lane, column) for lane in lanes for column in COLUMNS]
        with connection.cursor() as cursor:
            cursor.execute(UPDATE_LANES.format(rows=",".join([ROW] * len(lanes))), values)
