"""Streaks are read off the results, so they cannot drift from them."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.dailies.calendar import DAY, days_still_open


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


def count_streak(outcomes: Mapping[date, str], now: datetime) -> Streak:
    won = {day for day, outcome in outcomes.items() if outcome == "won"}
    unfinished = {day for day in days_still_open(now) if outcomes.get(day) == Outcome.OPEN}
    return streak_of(won, played=outcomes, unfinished=unfinished, now=now)


def streak_of(
    won: Collection[date], played: Container[date], unfinished: Container[date], now: datetime
) -> Streak:
    """A day that can still be won neither adds to the current streak nor ends it."""
    day, current = now.date(), 0
    while day in won or day in unfinished or (day == now.date() and day not in played):
        current, day = current + (day in won), day - DAY
    return Streak(current, max(current, longest_run(won)))


def longest_run(days: Iterable[date]) -> int:
    best = run = last = 0
    for number in sorted(map(date.toordinal, days)):
        run, last = run + 1 if number == last + 1 else 1, number
        if run > best:
            best = run
    return best


def streaks_of(player: Player | None, now: datetime) -> defaultdict[str, Streak]:
    """Return the player's streak on every track, by the track's key."""
    attempts = Attempt.objects.filter(player=player, mode=Mode.DAILY, puzzle__daily__isnull=False)
    results = attempts.values_list("puzzle__daily__track", "puzzle__daily__date", "outcome")
    histories: defaultdict[str, dict[date, str]] = defaultdict(dict)
    for track, day, outcome in results if player else ():
        histories[track][day] = outcome
    return defaultdict(
        Streak, {track: count_streak(outcomes, now) for track, outcomes in histories.items()}
    )
