from collections.abc import Collection

from hub.attempts.models import LogEntry

Trail = list[tuple[int, int]]
"""Each change in an attempt's progress: its clock in milliseconds, and the new progress."""


def trails(attempt_ids: Collection[int]) -> dict[int, Trail]:
    """How the attempts went, without a word of what was played."""
    found: dict[int, Trail] = {attempt_id: [] for attempt_id in attempt_ids}
    entries = LogEntry.objects.filter(attempt__in=attempt_ids).order_by("attempt", "position")
    for attempt_id, elapsed_ms, progress in entries.values_list(
        "attempt", "elapsed_ms", "progress"
    ):
        trail = found[attempt_id]
        if progress != (trail[-1][1] if trail else 0):
            trail.append((elapsed_ms, progress))
    return found
