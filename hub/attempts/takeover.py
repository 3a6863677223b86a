"""How a socket comes to hold an attempt."""

from collections.abc import Container
from datetime import datetime

from django.db import transaction

from hub import catalog, clock
from hub.accounts.models import Player
from hub.attempts import actions, leases, outages
from hub.attempts.actions import lock_attempt, lock_own_attempt
from hub.attempts.models import Attempt
from hub.attempts.play import Play
from hub.attempts.queries import replay
from hub.attempts.stopwatch import stopwatch_of
from hub.prepared import save_fields


class NoSuchAttempt(Exception):
    """There is none, or it is someone else's. Nobody is told which."""


class Superseded(Exception):
    """A newer socket has the attempt."""


class LeaseInDoubt(Exception):
    """The clock is running in another process, which may have died a moment ago."""

    def __init__(self, lease_id: int) -> None:
        self.lease_id = lease_id


@transaction.atomic(savepoint=False)
def take_over(
    token: str,
    player: Player | None,
    unless_played_after: int | None = None,
    live_leases: Container[int] = (),
) -> Play:
    """Raise the attempt's epoch, which shuts out every earlier socket.

    A tab that reconnects by itself passes the last epoch it held, so that it cannot take the
    attempt back from a tab in which the player has carried on.
    """
    attempt = _usable(lock_own_attempt(token, player) if player else None)
    if attempt.is_open:
        if unless_played_after is not None and attempt.played_epoch > unless_played_after:
            raise Superseded
        # A clock still running belongs to a socket that crashed, or is about to be shut out.
        stopwatch = stopwatch_of(attempt)
        if stopwatch.is_running and stopwatch.can_stop:
            stopwatch.interrupt(by_server=_was_lost_by_server(attempt, live_leases))
        attempt.clock_state, attempt.pauses = stopwatch.state, stopwatch.pauses
        attempt.heard_at = stopwatch.heard_at
        attempt.epoch += 1
        save_fields(attempt, "clock_state", "pauses", "heard_at", "epoch")
    return Play(attempt, replay(attempt), clock.now())


@transaction.atomic
def reload(held: Attempt, *, failed_at: datetime | None) -> Play:
    """Start again from what is stored, after an append that did not land."""
    attempt = _usable(lock_attempt(held.pk))
    if attempt.is_open and attempt.epoch != held.epoch:
        raise Superseded
    play = Play(attempt, replay(attempt), failed_at or clock.now())
    if failed_at:
        # Or the wait could run the clock out before a winning move is resent.
        play.stop_for_failed_save()
        play.hear(clock.now())
    return play


def _was_lost_by_server(attempt: Attempt, live_leases: Container[int]) -> bool:
    if not attempt.counts_away or attempt.lease_id in live_leases:
        return False
    if leases.expiry_of(attempt.lease_id):
        raise LeaseInDoubt(attempt.lease_id)
    return True


def _usable(attempt: Attempt | None) -> Attempt:
    if attempt is None or attempt.puzzle.game not in catalog.games():
        raise NoSuchAttempt
    actions.end_if_closed(attempt, clock.now())
    outages.take_lease_off(attempt)
    return attempt
