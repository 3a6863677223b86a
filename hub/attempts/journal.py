"""Gathers every socket's appends into batches, so that many moves share one commit."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from itertools import compress
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal

from hub.attempts import leases
from hub.attempts.actions import end_all
from hub.attempts.appends import Append, store
from hub.attempts.models import Attempt
from hub.live.background import CoalescedTask
from hub.live.database import OUTAGES, DatabaseThread

logger = logging.getLogger(__name__)

BATCH_SECONDS = 0.04
"""The least time between commits. A lone move does not wait for it."""
LONGEST_BATCH_SECONDS = 0.075
USUAL_BATCH = 24
"""A commit costs about as much as several moves, so a smaller batch is left longer to fill."""
LARGEST_BATCH = 500


class Receipt(NamedTuple):
    """What became of an append. If it neither landed nor failed, its attempt had moved on."""

    landed: bool
    failed: bool = False
    """The database refused. The append may even have landed; only reloading can tell."""
    result: Attempt | None = None
    """The attempt as it was verified, if this append ended it."""


STORED, STALE, FAILED = Receipt(landed=True), Receipt(landed=False), Receipt(False, failed=True)

OnReceipt = Callable[[Receipt], Awaitable[None]]
"""The journal calls a batch's in turn, so one may send to its socket but must wait for nothing."""


class Journal:
    def __init__(self, name: str) -> None:
        self._waiting: list[tuple[Append, OnReceipt]] = []
        self._writing = CoalescedTask(self._write_batch)
        # Its own thread and connection, so that no page or handshake delays an acknowledgement.
        self._thread = DatabaseThread(name)

    def append(self, append: Append, on_receipt: OnReceipt) -> None:
        """A callback, since a task and a future for each move would cost more than its rules."""
        self._waiting.append((append, on_receipt))
        self._writing.schedule()

    def flush(self) -> None:
        """Write now, even if that is only to renew the lease."""
        self._writing.schedule()

    async def _write_batch(self) -> None:
        loop = asyncio.get_running_loop()
        began = loop.time()
        batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
        if self._waiting:
            self._writing.schedule()
        appends = [append for append, _ in batch]
        lease_id, renews, begun_at = lease.id, self is _moves and lease.is_due, time.monotonic()
        try:
            receipts = await self._thread.run(_write, appends, lease_id, renews)
            if renews:
                lease.note_renewal(lease_id, begun_at)
        except OUTAGES as error:
            lease.give_up()
            if appends:
                logger.warning("%d appends were not saved: %s", len(appends), error)
            receipts = [FAILED] * len(appends)
        for (append, on_receipt), receipt in zip(batch, receipts, strict=True):
            try:
                await on_receipt(receipt)
            except Exception:
                logger.exception("An append to attempt %d was not answered", append.attempt_id)
        batch_written.send_robust(Journal, appends=appends, receipts=receipts)
        await asyncio.sleep(began + BATCH_SECONDS - loop.time())
        if len(batch) > 1:  # Otherwise it may be one player, whom nobody would join.
            await asyncio.sleep(began + seconds_to_fill(len(self._waiting)) - loop.time())


def seconds_to_fill(waiting: int) -> float:
    """How long a usual batch takes to gather, if `waiting` have come in the least time."""
    return min(BATCH_SECONDS * USUAL_BATCH / max(waiting, 1), LONGEST_BATCH_SECONDS)


def _write(appends: Sequence[Append], lease_id: int, renews: bool) -> list[Receipt]:
    if renews:
        leases.renew(lease_id)  # First, so that no append bears a lease that others cannot see.
    return store_or_fail(appends, lease_id) if appends else []


def commit(appends: Sequence[Append], lease_id: int = 0) -> list[Receipt]:
    """Store the appends, and in the same transaction end the attempts that they finish."""
    with transaction.atomic() if any(each.ended_at for each in appends) else nullcontext():
        landed = store(appends, lease_id)
        ends = {x.attempt_id: x.ended_at for x in compress(appends, landed) if x.ended_at}
        results = end_all(ends) if ends else {}
    return [
        (Receipt(True, result=results[append.attempt_id]) if append.ended_at else STORED)
        if lands
        else STALE
        for append, lands in zip(appends, landed, strict=True)
    ]


def store_or_fail(appends: Sequence[Append], lease_id: int) -> list[Receipt]:
    try:
        return commit(appends, lease_id)
    except OUTAGES:
        raise
    except Exception:
        if len(appends) == 1:
            logger.exception("An append to attempt %d failed", appends[0].attempt_id)
            return [FAILED]
        # One bad append must not cost the others theirs.
        return [receipt for append in appends for receipt in store_or_fail([append], lease_id)]


_moves = Journal("moves")
# A result takes many queries, which others' moves need not wait for. On SQLite they would anyway.
_results = Journal("results") if settings.DATABASE_URL else _moves
lease = leases.ProcessLease(_moves.flush)


def journal_for(append: Append) -> Journal:
    return _results if append.ended_at else _moves


batch_written = Signal()
"""The journal has tried a batch. Sent on the event loop, with `appends` and their `receipts`."""
