"""Tells a stop that the server caused from one that a player did.

A client can close with any code, or go silent and take its own attempt over, so only the server's
evidence counts. While a process holds clocks it renews a lease in the database, and stamps each
append with it. A clock that was left running under a lease that has expired was lost in a crash or
an outage. Under a live lease, it was left by the player.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import inf
from time import monotonic

from django.db.models import QuerySet
from django.db.models.functions import Now

from hub.attempts.models import Lease
from hub.live import consumers
from hub.live.database import with_database
from hub.prepared import prepared

RENEW_SECONDS = 1
TERM_SECONDS = 3
"""Under the four after which a client gives up on a process that has stalled."""
AFTERMATH_SECONDS = 5
"""A connection that is lost this soon after a fault is put down to the fault."""
POLL_SECONDS = 0.25


class ProcessLease:
    """This process's lease. Use it on the event loop only."""

    def __init__(self, ask_for_renewal: Callable[[], None]) -> None:
        self._ask_for_renewal = ask_for_renewal
        self._id = self._holders = 0
        self._valid_until = self._renewed_at = self._failed_at = -inf
        self._timer: asyncio.TimerHandle | None = None

    @property
    def id(self) -> int:
        self._notice_expiry()
        return self._id

    @property
    def is_server_at_fault(self) -> bool:
        """Whether a connection that is lost now was lost through the server."""
        self._notice_expiry()
        return consumers.shutting_down.is_set() or monotonic() - self._failed_at < AFTERMATH_SECONDS

    @property
    def is_due(self) -> bool:
        return self._holders > 0 and monotonic() - self._renewed_at >= RENEW_SECONDS / 2

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep it renewed meanwhile. A process that holds no clocks writes nothing."""
        if not self._holders:
            self._begin()  # What is left of the last could run out before its first renewal.
            self._failed_at = -inf
            self._renew_later()
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1
            if not self._holders and self._timer:
                self._timer.cancel()

    def note_renewal(self, lease_id: int, begun_at: float) -> None:
        if lease_id == self.id:
            self._renewed_at, self._valid_until = begun_at, begun_at + TERM_SECONDS

    def give_up(self) -> None:
        """Let it expire and begin another, since what was stamped with it may be out of date."""
        self._begin()
        self._failed_at = monotonic()

    def _begin(self) -> None:
        self._id = secrets.randbits(62) + 1
        self._renewed_at, self._valid_until = -inf, monotonic() + TERM_SECONDS

    def _notice_expiry(self) -> None:
        if monotonic() > self._valid_until:
            self.give_up()

    def _renew_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(RENEW_SECONDS, self._renew)

    def _renew(self) -> None:
        self._ask_for_renewal()
        self._renew_later()


def renew(lease_id: int) -> None:
    expires_at = Now() + timedelta(seconds=TERM_SECONDS)
    if not Lease.objects.filter(pk=lease_id).update(expires_at=expires_at):
        Lease.objects.create(pk=lease_id, expires_at=expires_at)


def expiry_of(lease_id: int) -> datetime | None:
    """None once it has expired."""
    return next((expires_at for (expires_at,) in _unexpired(lease_id)), None)


@prepared
def _unexpired(lease_id: int) -> QuerySet[Lease, tuple[datetime]]:
    return Lease.objects.filter(pk=lease_id, expires_at__gt=Now()).values_list("expires_at")


async def is_being_renewed(lease_id: int) -> bool:
    """Wait until the lease is renewed or expires: a process may have died within its term."""
    first = latest = await with_database(expiry_of, lease_id)
    while latest and latest == first:
        await asyncio.sleep(POLL_SECONDS)
        latest = await with_database(expiry_of, lease_id)
    return latest is not None


def delete_expired() -> None:
    Lease.objects.filter(expires_at__lt=Now() - timedelta(minutes=1)).delete()
