from datetime import datetime

from hub.accounts.models import Player
from hub.attempts.answers import may_see_answer
from hub.dailies.models import Daily
from hub.dailies.starting import find_attempt


def may_know(player: Player | None, daily: Daily, now: datetime) -> bool:
    """Whether a Daily holds no more secrets from this player."""
    if now >= daily.closes_at:
        return True
    attempt = find_attempt(player, daily, now)
    return attempt is not None and may_see_answer(attempt, now)
