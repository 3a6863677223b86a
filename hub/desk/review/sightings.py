"""Looking at a Daily before playing it costs a member of staff their ranking on it."""

from datetime import datetime

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.puzzles.models import Puzzle


def is_at_stake(editor: Player, puzzle: Puzzle, now: datetime) -> bool:
    """Whether the editor could still be ranked on this puzzle, and would not be after a look."""
    daily = getattr(puzzle, "daily", None)
    if daily is None or daily.voided_at or now >= daily.closes_at:
        return False
    mine = Attempt.objects.filter(player=editor, puzzle=puzzle, mode=Mode.DAILY)
    has_finished = mine.exclude(outcome=Outcome.OPEN).exists()
    return not has_finished and not editor.sightings.of(puzzle).exists()
