from typing import Any

from django.dispatch import receiver

from hub.accounts.models import Player
from hub.accounts.signals import guest_merged
from hub.attempts.models import Attempt, Mode
from hub.attempts.signals import attempt_reassigned


@receiver(guest_merged)
def hand_over_attempts(guest: Player, account: Player, signed_up: bool, **_: Any) -> None:
    """Keep a guest's history, without letting a sign-in be a second try at a Daily."""
    locked = Attempt.objects.select_for_update(no_key=True).order_by("pk")
    for attempt in locked.filter(player=guest):
        existing = locked.filter(
            player=account, puzzle=attempt.puzzle_id, mode=attempt.mode
        ).first()
        if existing is None:
            attempt.player = account
            if attempt.mode == Mode.DAILY and not signed_up:
                attempt.ranked = False
            attempt.save(update_fields=["player", "ranked"])
            attempt_reassigned.send(Attempt, attempt=attempt)
        elif existing.is_open and existing.mode == Mode.DAILY:
            existing.ranked = False
            existing.save(update_fields=["ranked"])
