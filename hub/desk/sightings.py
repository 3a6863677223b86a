"""Looking at a Daily, or at a replay of it, before playing it costs staff their ranking on it."""

from datetime import datetime

from hub.accounts.models import Player
from hub.dailies.queries import find_attempt
from hub.puzzles.models import Puzzle


def is_at_stake(member: Player, puzzle: Puzzle, now: datetime) -> bool:
    """Whether they could still be ranked on this puzzle, and would not be after a look."""
    daily = getattr(puzzle, "daily", None)
    if daily is None or daily.voided_at or now >= daily.closes_at:
        return False
    own = find_attempt(member, daily, now)
    can_be_ranked = own.is_open and own.ranked if own else daily.date >= now.date()
    return can_be_ranked and not member.previews.of(puzzle).exists()
