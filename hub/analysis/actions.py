"""Pages ask for analyses, and the worker makes them in a child process."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import cast

from django.db import transaction

from hub import catalog
from hub.analysis.models import AttemptAnalysis, State, Urgency
from hub.attempts.models import Attempt
from hub.attempts.queries import playthrough_of
from hub.live.background import wake_worker
from hub.protocol import Analysable
from hub.puzzles.generator import GeneratorProcess, GeneratorStopped

logger = logging.getLogger(__name__)

MOST_WAITING = 500
RETRY_AFTER = timedelta(minutes=10)


class QueueIsFull(Exception):
    pass


def ask_for(attempts: Sequence[Attempt], urgency: Urgency, now: datetime) -> list[AttemptAnalysis]:
    """Return the analysis of each ended attempt, done or not. Asking again changes nothing."""
    stored = AttemptAnalysis.objects.in_bulk([attempt.pk for attempt in attempts])
    wanted = [
        AttemptAnalysis(attempt=attempt, version=_version(attempt), urgency=urgency, asked_at=now)
        for attempt in attempts
        if not _will_do(stored.get(attempt.pk), _version(attempt), urgency, now)
    ]
    if wanted:
        stored |= {analysis.pk: analysis for analysis in _queue(wanted, urgency)}
    if any(analysis.is_waiting for analysis in stored.values()):
        wake_worker("hub.analysis.tasks.analyse_attempts")
    return list(stored.values())


def _version(attempt: Attempt) -> int:
    return cast(Analysable, attempt.puzzle.rules).analysis_version


def _will_do(stored: AttemptAnalysis | None, version: int, urgency: Urgency, now: datetime) -> bool:
    if stored is None or stored.version != version:
        return False
    if stored.is_waiting:
        return stored.urgency <= urgency
    return stored.is_done or now < stored.asked_at + RETRY_AFTER


@transaction.atomic
def _queue(wanted: list[AttemptAnalysis], urgency: Urgency) -> list[AttemptAnalysis]:
    ahead = AttemptAnalysis.objects.filter(state=State.WAITING, urgency__lte=urgency)
    if ahead.count() >= MOST_WAITING:
        raise QueueIsFull
    return AttemptAnalysis.objects.bulk_create(
        sorted(wanted, key=lambda analysis: analysis.pk),
        update_conflicts=True,
        unique_fields=["attempt"],
        update_fields=["version", "state", "urgency", "asked_at"],
    )


def analyse_waiting() -> None:
    waiting = AttemptAnalysis.objects.filter(
        state=State.WAITING, attempt__puzzle__game__in=catalog.games()
    )
    in_order = waiting.select_related("attempt__puzzle").order_by("urgency", "asked_at")
    with GeneratorProcess() as child:
        while analysis := in_order.first():
            row, attempt = AttemptAnalysis.objects.filter(pk=analysis.pk), analysis.attempt
            try:
                made = child.analyse(attempt.puzzle.rules, playthrough_of(attempt))
                row.update(
                    state=State.DONE,
                    version=_version(attempt),
                    findings=made.findings,
                    costs=dict(made.costs),
                )
            except GeneratorStopped:
                raise
            except Exception:  # One log that a game cannot analyse must not hold up the rest.
                logger.exception("%s could not be analysed", attempt)
                row.update(state=State.FAILED)
