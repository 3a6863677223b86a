"""Each process counts in memory and stores its totals now and then. A scrape adds them up."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import Error as DatabaseFailure
from django.db import connection, transaction

from hub import clock
from hub.operations.models import MetricSample, ProcessKind
from hub.tokens import new_token

logger = logging.getLogger(__name__)


class Meter:
    def __init__(self, role: ProcessKind) -> None:
        self.role = role
        self.reset()
        os.register_at_fork(after_in_child=self.reset)  # Each of a worker's children counts alone.

    def reset(self) -> None:
        self._process = new_token()
        self._counts: Counter[str] = Counter()
        self._levels: Counter[str] = Counter()
        self._stored: Counter[str] = Counter()
        # Two locks, so that the event loop never waits on the database.
        self._counting = threading.Lock()
        self._reporting = threading.Lock()

    def count(self, amounts: Mapping[str, int]) -> None:
        with self._counting:
            self._counts.update(amounts)

    def shift(self, level: str, by: int) -> None:
        with self._counting:
            self._levels[level] += by

    def report(self, *, has_stopped: bool = False) -> None:
        """Store totals, not increments, so that a report may be lost or repeated without harm."""
        with self._reporting:
            try:
                self._store(has_stopped)
            except DatabaseFailure as error:
                logger.debug("The %s's figures were not stored: %s", self.role, error)
            finally:
                if not connection.in_atomic_block:
                    connection.close()

    def _store(self, has_stopped: bool) -> None:
        with self._counting:
            counts, levels = self._counts.copy(), self._levels.copy()
        fields = {"taken_at": clock.now(), "has_stopped": has_stopped, "levels": levels}
        if not MetricSample.objects.filter(pk=self._process).update(counts=counts, **fields):
            # If there was a row, pruning has carried its totals over, so they start again here.
            with self._counting:
                self._counts -= self._stored
            counts -= self._stored
            self._stored = Counter()
            MetricSample.objects.create(
                process=self._process, role=self.role, counts=counts, **fields
            )
        self._stored = counts


READING_KEPT = timedelta(days=1)


def counts() -> Counter[str]:
    """Over every process that there has been, so that a restart takes nothing away."""
    return _sum(*MetricSample.objects.values_list("counts", flat=True))


def levels(now: datetime) -> Counter[str]:
    return _sum(*MetricSample.objects.serving(now).values_list("levels", flat=True))


def labelled(figures: Counter[str], name: str) -> dict[str, int]:
    """The figures called `name:label`, by label."""
    parts = ((*key.partition(":"), figures[key]) for key in sorted(figures))
    return {label: figure for found, _, label, figure in parts if found == name}


@transaction.atomic
def merge_old_samples(now: datetime) -> None:
    """Keep one row a role for all the processes that are long gone."""
    for role in ProcessKind:
        old = MetricSample.objects.filter(role=role, taken_at__lt=now - READING_KEPT)
        if len(readings := list(old.select_for_update().order_by("pk"))) > 1:
            old.filter(pk__in=[each.pk for each in readings]).delete()
            MetricSample.objects.create(
                process=new_token(),
                role=role,
                taken_at=max(each.taken_at for each in readings),
                has_stopped=True,
                counts=_sum(*(each.counts for each in readings)),
            )


def _sum(*figures: dict[str, int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in figures:
        total.update(each)
    return total
