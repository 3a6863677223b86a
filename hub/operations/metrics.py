"""Each process counts in memory and stores its totals now and then; a scrape adds them up.

The database is the one thing that all processes share, on any number of hosts, and that a flushed
Redis or a killed process does not take with it.
"""

import atexit
import logging
import os
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from celery import Task
from celery.signals import after_task_publish, beat_init, task_failure, task_postrun
from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection, transaction
from django.dispatch import receiver

from hub import clock
from hub.attempts.appends import Append
from hub.attempts.journal import Receipt, batch_written
from hub.attempts.models import EntryKind
from hub.operations.models import MetricSample, ProcessKind, TaskFailure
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


SAMPLE_KEPT = timedelta(days=1)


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
        old = MetricSample.objects.filter(role=role, taken_at__lt=now - SAMPLE_KEPT)
        if len(samples := list(old.select_for_update().order_by("pk"))) > 1:
            old.filter(pk__in=[each.pk for each in samples]).delete()
            MetricSample.objects.create(
                process=new_token(),
                role=role,
                taken_at=max(each.taken_at for each in samples),
                has_stopped=True,
                counts=_sum(*(each.counts for each in samples)),
            )


def _sum(*figures: dict[str, int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in figures:
        total.update(each)
    return total


Application = Callable[[Any, Any, Any], Awaitable[None]]

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, float("inf"))
"""Of the latency histogram's buckets, in seconds."""
BUCKETS = [f"acknowledged:{bound}" for bound in BOUNDS]

meter = Meter(ProcessKind.WEB)


def counted(kind: str, consumer: Application) -> Any:
    """Wrap a consumer, so that its sockets are counted at no cost to their messages."""
    meter.shift(f"sockets:{kind}", 0)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        meter.count({f"sockets:{kind}": 1})
        meter.shift(f"sockets:{kind}", 1)
        try:
            await consumer(scope, receive, send)
        finally:
            meter.shift(f"sockets:{kind}", -1)

    return application


@receiver(batch_written)
def count_moves(appends: Sequence[Append], receipts: Sequence[Receipt], **_: Any) -> None:
    """Moves that are acknowledged together all count as having waited as long as the first."""
    now, waited, unsaved = time.monotonic(), 0.0, 0
    acknowledged = [0] * len(BOUNDS)
    move = EntryKind.MOVE  # Slow to look up.
    for append, receipt in zip(appends, receipts, strict=True):
        moves = 0
        for entry in append.entries:
            moves += entry.kind is move
        if receipt.landed:
            seconds = now - append.waiting_since
            acknowledged[bisect_left(BOUNDS, seconds)] += moves
            waited += seconds * moves
        elif receipt.failed:
            unsaved += moves
    amounts = dict(zip(BUCKETS, acknowledged, strict=True))
    meter.count(amounts | {"waited_us": round(waited * 1e6), "unsaved": unsaved})


def keep_reporting() -> None:
    """Report from a thread of its own for as long as this process serves."""

    def report_until_stopped() -> None:
        meter.report()
        while not stopping.wait(settings.FIRESIDE_REPORT_SECONDS):
            meter.report()
        meter.report(has_stopped=True)

    def stop() -> None:
        stopping.set()
        thread.join(timeout=2)  # A database that is down must not hold up the exit.

    if settings.FIRESIDE_REPORT_SECONDS:
        stopping = threading.Event()
        thread = threading.Thread(target=report_until_stopped, name="metrics", daemon=True)
        thread.start()
        atexit.register(stop)


beat = Meter(ProcessKind.BEAT)
worker = Meter(ProcessKind.WORKER)
_this_thread = threading.local()


@beat_init.connect
def note_beat_starting(**_: Any) -> None:
    _this_thread.is_beat = True
    beat.report()


@after_task_publish.connect
def note_beat_sending(**_: Any) -> None:
    # Pages send tasks too, and in the embedded mode they share beat's process.
    if getattr(_this_thread, "is_beat", False):
        beat.report()


@task_failure.connect
def note_failure(sender: "Task[Any, Any]", exception: BaseException, **_: Any) -> None:
    worker.count({f"failures:{sender.name}": 1})
    latest = TaskFailure(sender.name, clock.now(), type(exception).__name__)
    with suppress(DatabaseFailure):  # The count waits in memory until the database is back.
        latest.save()


@task_postrun.connect
def note_run(sender: "Task[Any, Any]", **_: Any) -> None:
    worker.count({f"runs:{sender.name}": 1})
    worker.report()
