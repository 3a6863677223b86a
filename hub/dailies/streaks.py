"""Streaks are never stored: they are read off the results, so they cannot drift from them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.dailies.calendar import DAY, closing_of


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


def count_streak(outcomes: Mapping[date, str], now: datetime) -> Streak:
    """Count runs of days won. A day that can still be won neither adds to a run nor ends it."""
    run = best = 0
    day = min(outcomes, default=now.date())
    while day <= now.date():
        outcome = outcomes.get(day)
        if outcome == Outcome.WON:
            run += 1
            best = max(best, run)
        elif not _can_still_be_won(day, outcome, now):
            run = 0
        day += DAY
    return Streak(run, best)


def _can_still_be_won(day: date, outcome: str | None, now: datetime) -> bool:
    if outcome is None:
        return day == now.date()
    return outcome == Outcome.OPEN and now < closing_of(day)


def streaks_of(player: Player | None, now: datetime) -> defaultdict[str, Streak]:
    """Return the player's streak on every track, by the track's key."""
    histories: defaultdict[str, dict[date, str]] = defaultdict(dict)
    if player:
        results = Attempt.objects.filter(player=player, mode=Mode.DAILY).values_list(
            "puzzle__daily__track", "puzzle__daily__date", "outcome"
        )
        for track, day, outcome in results:
            histories[track][day] = outcome
    return defaultdict(
        Streak, {track: count_streak(outcomes, now) for track, outcomes in histories.items()}
    )
