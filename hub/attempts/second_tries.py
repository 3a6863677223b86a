"""An account is not ranked on a Daily that it plays on a browser whose guest has seen the board.

It goes by the browser, so someone who only shares one is still ranked on a device of their own.
"""

from collections.abc import Mapping

from hub.accounts.guests import guest_named_by
from hub.accounts.models import Player
from hub.attempts.models import Attempt, ClockState, Mode, Outcome


def has_seen(guest: Player | None, puzzle_id: int) -> bool:
    seen = Attempt.objects.filter(player=guest, puzzle=puzzle_id, mode=Mode.DAILY)
    return guest is not None and seen.exclude(clock_state=ClockState.WAITING).exists()


def is_second_try(attempt: Attempt, player: Player, cookies: Mapping[str, str]) -> bool:
    is_at_stake = attempt.mode == Mode.DAILY and attempt.is_open and attempt.ranked
    if player.is_guest or not is_at_stake:
        return False
    return has_seen(guest_named_by(cookies), attempt.puzzle_id)


def unrank(attempt_id: int) -> None:
    Attempt.objects.filter(pk=attempt_id, outcome=Outcome.OPEN).update(ranked=False)
