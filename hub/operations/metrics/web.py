"""What a web process counts: its sockets, and its moves a batch at a time."""

import atexit
import threading
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from django.conf import settings
from django.dispatch import receiver

from hub.attempts.appends import Append
from hub.attempts.journal import Receipt
from hub.attempts.models import EntryKind
from hub.attempts.signals import batch_written
from hub.operations.metrics.meter import Meter
from hub.operations.models import Role

Application = Callable[[Any, Any, Any], Awaitable[None]]

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, float("inf"))
"""Of the latency histogram's buckets, in seconds."""
BUCKETS = [f"acknowledged:{bound}" for bound in BOUNDS]

meter = Meter(Role.WEB)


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
    move, stored, failed = EntryKind.MOVE, Receipt.STORED, Receipt.FAILED  # Slow to look up.
    for append, receipt in zip(appends, receipts, strict=True):
        moves = 0
        for entry in append.entries:
            moves += entry.kind is move
        if receipt is stored:
            seconds = now - append.waiting_since
            acknowledged[bisect_left(BOUNDS, seconds)] += moves
            waited += seconds * moves
        elif receipt is failed:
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
