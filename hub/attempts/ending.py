"""The only place where an attempt gets its result."""

from datetime import datetime

from django.db import transaction

from hub import catalog
from hub.attempts import plausibility
from hub.attempts.locking import lock_attempt
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.replay import replay
from hub.attempts.signals import attempt_ended
from hub.attempts.stopwatch import stopwatch_of
from hub.live.switchboard import switchboard
from hub.protocol import Status
from hub.puzzles.models import Sighting

VERDICTS = {Status.WON: Outcome.WON, Status.LOST: Outcome.LOST}
RESULT = ("outcome", "progress", "goal", "score", "hints_used", "elapsed_ms", "ended_at")
ENDED = 0
"""Published on an attempt's topic, which otherwise carries new epochs."""


def end(attempt: Attempt, at: datetime, unfinished: Outcome = Outcome.EXPIRED) -> None:
    """Replay a locked attempt and store whatever its log comes to."""
    standing = attempt.puzzle.rules.standing(replay(attempt))
    attempt.outcome = VERDICTS.get(standing.status, unfinished)
    attempt.progress, attempt.goal = standing.progress, standing.goal
    attempt.score, attempt.hints_used = standing.score, standing.hints_used
    if not (stopwatch := stopwatch_of(attempt)).can_stop:
        stopwatch.hear(at)
        attempt.elapsed_ms = stopwatch.elapsed_ms
    attempt.ended_at = at
    if attempt.mode == Mode.DAILY and attempt.ranked:
        # Asked at the end, so that it covers a look at the answer taken in the middle of play.
        seen = Sighting.objects.of(attempt.puzzle).filter(player=attempt.player_id, seen_at__lte=at)
        attempt.ranked = not seen.exists()
    signs = plausibility.signs_in(attempt)
    attempt.held_at = at if plausibility.is_impossible(signs) else None
    attempt.save(update_fields=[*RESULT, "ranked", "held_at"])
    attempt_ended.send(Attempt, attempt=attempt, signs=signs)


@transaction.atomic
def abandon(attempt_id: int, now: datetime) -> None:
    """End an attempt that its player has given up, and tell the socket that holds it."""
    attempt = lock_attempt(attempt_id)
    if attempt:
        end_if_closed(attempt, now)
    if attempt and attempt.is_open:
        end(attempt, now, Outcome.ABANDONED)
        transaction.on_commit(lambda: switchboard.publish_from_thread(attempt.topic, ENDED))


def end_if_closed(attempt: Attempt, now: datetime) -> None:
    """End a locked attempt that is still open after its closing time."""
    if attempt.is_open and attempt.closes_at and attempt.closes_at <= now:
        end(attempt, attempt.closes_at)


def end_closed_attempts(now: datetime, **filters: object) -> None:
    """Settle the attempts of players who never came back."""
    overdue = Attempt.objects.filter(outcome=Outcome.OPEN, closes_at__lte=now, **filters)
    overdue = overdue.filter(puzzle__game__in=catalog.games())  # Only its game can judge a log.
    for attempt_id in list(overdue.values_list("pk", flat=True)):
        with transaction.atomic():
            if attempt := lock_attempt(attempt_id):
                end_if_closed(attempt, now)
