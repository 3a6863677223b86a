from hub.attempts.models import Attempt, LogEntry

Trail = list[tuple[int, int]]
"""Each change in an attempt's progress: its ranking time in milliseconds, and the new progress."""


def trail(attempt_id: int, log_length: int) -> Trail:
    """How the first `log_length` entries went, without a word of what was played."""
    attempt = Attempt.objects.only("counts_away", "limit_ms").filter(pk=attempt_id).first()
    if attempt is None:
        return []
    changes: Trail = []
    entries = LogEntry.objects.filter(attempt=attempt, position__lt=log_length).order_by("position")
    for elapsed_ms, away_ms, progress in entries.values_list("elapsed_ms", "away_ms", "progress"):
        if progress != (changes[-1][1] if changes else 0):
            changes.append((attempt.ranking_time(elapsed_ms, away_ms), progress))
    return changes
