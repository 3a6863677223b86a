"""Streaks are read off the results, so they cannot drift from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Q, QuerySet, Value

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.calendar import days_still_open
from hub.dailies.models import Daily, Excuse
from hub.dailies.records import Day, days_by_track
from hub.prepared import prepared

WON = Outcome.WON.value


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


def count_streak(
    outcomes: Mapping[date, str], now: datetime, forgiven: Set[date] = frozenset()
) -> Streak:
    """A day that is forgiven, or can still be won, neither adds to the streak nor ends it."""
    won, today = [day for day, outcome in outcomes.items() if outcome == WON], now.date()
    pending = [day for day in days_still_open(now) if outcomes.get(day) == Outcome.OPEN]
    unplayed = [] if today in outcomes else [today]
    runs = _runs(won, [*pending, *unplayed, *forgiven], until=today)
    return Streak(current=runs[-1], best=max(runs))


def longest_streak(won: Collection[date], forgiven: Iterable[date]) -> int:
    return max(_runs(won, forgiven, until=max(won))) if won else 0


def _runs(won: Collection[date], passed_over: Iterable[date], until: date) -> list[int]:
    """The wins in each unbroken run of days, the last being the run that reaches `until`."""
    first, last = min(won, default=until).toordinal(), until.toordinal()
    marks = bytearray(b"." * (last - first + 1))
    for days, mark in ((passed_over, ord("-")), (won, ord("W"))):
        for number in map(date.toordinal, days):
            if first <= number <= last:
                marks[number - first] = mark
    return [run.count(b"W") for run in marks.split(b".")]


def streaks_of(
    player: Player | None, now: datetime, begun: list[tuple[str, date]] | None = None
) -> defaultdict[str, Streak]:
    """Return the streaks by track. `begun` is the player's `open_days`, if the caller has them."""
    if player is None:
        return defaultdict(Streak)
    begun = open_days(player) if begun is None else begun
    return streaks_in(days_by_track(player), begun, forgiven_days(player.pk), now)


def streak_after(player: Player, track: str, day: date, now: datetime) -> int:
    """The streak as it stood once a day's Daily had ended."""
    days = days_by_track(player).get(track, {})
    won = [when for when, each in days.items() if each.outcome == WON and when <= day]
    pending = {when for key, when in open_days(player) if key == track} & {*days_still_open(now)}
    return _runs(won, pending | forgiven_days(player.pk)[track], until=day)[-1]


@prepared
def open_days(player: Player) -> QuerySet[Attempt, tuple[str, date]]:
    """The track and date of each Daily that the player has begun, and that has no result yet."""
    going = Attempt.objects.filter(player=player, mode=Mode.DAILY, outcome=Outcome.OPEN)
    return going.values_list("puzzle__daily__track", "puzzle__daily__date")


def streaks_in(
    ended: Mapping[str, Mapping[date, Day]],
    begun: list[tuple[str, date]],
    forgiven: Mapping[str, Set[date]],
    now: datetime,
) -> defaultdict[str, Streak]:
    outcomes: defaultdict[str, dict[date, str]] = defaultdict(dict)
    for track, days in ended.items():
        outcomes[track] = {when: day.outcome for when, day in days.items()}
    for track, when in begun:
        outcomes[track].setdefault(when, Outcome.OPEN)
    streaks = {track: count_streak(days, now, forgiven[track]) for track, days in outcomes.items()}
    return defaultdict(Streak, streaks)


EVERY_TRACK = ""


def forgiven_days(player_id: int) -> defaultdict[str, set[date]]:
    """By track."""
    forgiven = defaultdict(set)
    for day, track in _voided_and_excused(player_id):
        for key in [track] if track else catalog.daily_tracks():
            forgiven[key].add(day)
    return forgiven


@prepared
def _voided_and_excused(player_id: int) -> QuerySet[Daily, tuple[date, str]]:
    voided = Daily.objects.filter(voided_at__isnull=False).values_list("date", "track")
    excuses = Excuse.objects.filter(Q(player=player_id) | Q(player=None))
    return voided.union(excuses.values_list("date", Value(EVERY_TRACK)), all=True)
