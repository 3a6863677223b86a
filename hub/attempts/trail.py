from hub.attempts.models import LogEntry

Trail = list[tuple[int, int]]
"""Each change in an attempt's progress: its clock in milliseconds, and the new progress."""


def trail(attempt_id: int, log_length: int) -> Trail:
    """How the first `log_length` entries went, without a word of what was played."""
    changes: Trail = []
    entries = LogEntry.objects.filter(attempt=attempt_id, position__lt=log_length)
    for elapsed_ms, progress in entries.order_by("position").values_list("elapsed_ms", "progress"):
        if progress != (changes[-1][1] if changes else 0):
            changes.append((elapsed_ms, progress))
    return changes
