"""What the web processes count, and the signs of life that workers and beat give."""

import atexit
import threading
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from celery import Task
from celery.signals import after_task_publish, beat_init, task_failure, task_postrun
from django.conf import settings
from django.db import Error as DatabaseFailure
from django.dispatch import receiver

from hub import clock
from hub.attempts.appends import Append
from hub.attempts.journal import Receipt, batch_written
from hub.attempts.models import EntryKind
from hub.operations.metrics.meter import Meter
from hub.operations.models import ProcessKind, TaskFailure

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
