"""The only place where an attempt gets its result."""

from datetime import datetime

from django.db import transaction

from hub.attempts.models import Attempt, Outcome
from hub.attempts.replay import replay
from hub.attempts.signals import attempt_ended
from hub.protocol import Status

VERDICTS = {Status.WON: Outcome.WON, Status.LOST: Outcome.LOST}


def lock(attempt_id: int) -> Attempt | None:
    """Load an attempt and keep others from changing it until the transaction ends."""
    attempts = Attempt.objects.select_for_update(of=["self"], no_key=True)
    return attempts.select_related("puzzle").filter(pk=attempt_id).first()


def end(attempt: Attempt, at: datetime, unfinished: Outcome = Outcome.EXPIRED) -> None:
    """Replay a locked attempt and store whatever its log comes to."""
    standing = attempt.puzzle.rules.standing(replay(attempt))
    attempt.outcome = VERDICTS.get(standing.status, unfinished)
    attempt.progress, attempt.goal = standing.progress, standing.goal
    attempt.score, attempt.hints_used = standing.score, standing.hints_used
    attempt.ended_at = at
    attempt.save()
    attempt_ended.send(Attempt, attempt=attempt)


def end_if_closed(attempt: Attempt, now: datetime) -> None:
    """End a locked attempt that is still open after its closing time."""
    if attempt.is_open and attempt.closes_at and attempt.closes_at <= now:
        end(attempt, attempt.closes_at)


def end_closed_attempts(now: datetime, **filters: object) -> None:
    """Settle the attempts of players who never came back."""
    overdue = Attempt.objects.filter(outcome=Outcome.OPEN, closes_at__lte=now, **filters)
    for attempt_id in list(overdue.values_list("pk", flat=True)):
        with transaction.atomic():
            if attempt := lock(attempt_id):
                end_if_closed(attempt, now)
