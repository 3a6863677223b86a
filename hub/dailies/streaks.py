"""Streaks are read off the results, so they cannot drift from them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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
    """A day that can still be won neither adds to the current streak nor ends it."""
    won = {day for day, outcome in outcomes.items() if outcome == Outcome.WON}
    day, current = now.date(), 0
    while _can_still_be_won(day, outcomes.get(day), now):
        day -= DAY
    while day in won:
        current, day = current + 1, day - DAY
    return Streak(current, longest_run(won))


def longest_run(days: Iterable[date]) -> int:
    best = run = last = 0
    for number in sorted(day.toordinal() for day in days):
        run = run + 1 if number == last + 1 else 1
        best, last = max(best, run), number
    return best


def _can_still_be_won(day: date, outcome: str | None, now: datetime) -> bool:
    if outcome is None:
        return day == now.date()
    return outcome == Outcome.OPEN and now < closing_of(day)


def streaks_of(player: Player | None, now: datetime) -> defaultdict[str, Streak]:
    """Return the player's streak on every track, by the track's key."""
    attempts = Attempt.objects.filter(player=player, mode=Mode.DAILY)
    results = attempts.values_list("puzzle__daily__track", "puzzle__daily__date", "outcome")
    return streaks_from(results if player else (), now)


def streaks_from(
    results: Iterable[tuple[str, date, str]], now: datetime
) -> defaultdict[str, Streak]:
    """`results` are of track, day and outcome."""
    histories: defaultdict[str, dict[date, str]] = defaultdict(dict)
    for track, day, outcome in results:
        histories[track][day] = outcome
    return defaultdict(
        Streak, {track: count_streak(outcomes, now) for track, outcomes in histories.items()}
    )
