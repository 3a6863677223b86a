"""Keeps others from changing attempts until the transaction ends.

Attempts are locked before rooms and logbooks, and in order of id, so that no two can deadlock.
"""

from hub.accounts.models import Player
from hub.attempts.models import Attempt


def lock_attempt(attempt_id: int) -> Attempt | None:
    return _lock_one(pk=attempt_id)


def lock_own_attempt(token: str, player: Player) -> Attempt | None:
    return _lock_one(token=token, player=player)


def lock_attempts_of(player: Player) -> None:
    """Wait for any result of theirs that is being stored, and hold back the next."""
    list(player.attempts.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _lock_one(**unique: object) -> Attempt | None:
    attempts = Attempt.objects.select_for_update(of=["self"], no_key=True)
    return next(iter(attempts.select_related("puzzle").filter(**unique)), None)
