"""All that a player has played, read once and shaped for their profile and badges."""

from calendar import Calendar
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from statistics import median_low
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.catalog import GameTrack
from hub.dailies.calendar import closing_of
from hub.dailies.records import Day, days_by_track
from hub.dailies.streaks import WON, Streak, forgiven_days, open_days, streaks_in
from hub.prepared import prepared
from hub.protocol import Result
from hub.races.models import Lane
from leaderboards.rankings import ranking_of

FIGURES = ("outcome", "elapsed_ms", "score", "progress", "hints_used")
_new = tuple.__new__  # Twice as fast as calling `Result`, and a player can have thousands.


class RaceRecord(NamedTuple):
    """Of races against at least one rival."""

    entered: int
    finished: int
    won: int


@dataclass(frozen=True, slots=True)
class History:
    dailies: defaultdict[str, dict[date, Result]]
    """By track. An attempt whose day has closed has ended, whether or not that is stored yet."""
    credible: defaultdict[str, dict[date, Result]]
    """The same, without those that are held for a moderator. Times and scores come from these."""
    forgiven: defaultdict[str, set[date]]
    results: defaultdict[str, list[Result]]
    """By game."""
    streaks: defaultdict[str, Streak]
    races: RaceRecord

    @property
    def wins_by_day(self) -> Counter[date]:
        tracks = self.dailies.values()
        return Counter([day for days in tracks for day, result in days.items() if result.won])


def history_of(player: Player, now: datetime) -> History:
    ended, begun, forgiven = days_by_track(player), open_days(player), forgiven_days(player.pk)
    streaks = streaks_in(ended, begun, forgiven, now)
    for key, day in begun:
        if closing_of(day) <= now:
            ended.setdefault(key, {}).setdefault(day, Day(Outcome.EXPIRED, closing_of(day)))
    dailies: defaultdict[str, dict[date, Result]] = defaultdict(dict)
    credible = dailies.copy()
    results = _other_results(player)
    for key, track in catalog.daily_tracks().items():
        level, days = track.level, ended.get(key, {})
        dailies[key] = {
            day: _new(
                Result,
                ("daily", level, x.outcome == WON, x.ranking_ms, x.score, x.progress, x.hints_used),
            )
            for day, x in days.items()
        }
        credible[key] = dailies[key].copy()
        for day in [day for day, x in days.items() if x.is_held]:
            del credible[key][day]
        results[track.game.slug] += credible[key].values()
    return History(dailies, credible, forgiven, results, streaks, _race_record(player))


def _other_results(player: Player) -> defaultdict[str, list[Result]]:
    results = defaultdict(list)
    for game, mode, level, outcome, *figures in _other_attempts(player.pk):
        results[game].append(Result(mode, level, outcome == WON, *figures))
    return results


@prepared
def _other_attempts(player_id: int) -> QuerySet[Attempt, tuple[Any, ...]]:
    others = Attempt.objects.filter(player=player_id, mode__in=[Mode.FREE, Mode.RACE])
    ended = others.filter(removed_at=None, held_at=None).exclude(outcome=Outcome.OPEN)
    return ended.values_list("puzzle__game", "mode", "puzzle__level", *FIGURES)


def _race_record(player: Player) -> RaceRecord:
    [(_, *counts)] = _race_counts(player.pk) or [(player.pk, 0, 0, 0)]
    return RaceRecord(*counts)


@prepared
def _race_counts(player_id: int) -> QuerySet[Lane, tuple[Any, ...]]:
    placed = Q(place__isnull=False, attempt__removed_at=None)
    lanes = Lane.objects.filter(seat__player=player_id, rivals__gt=0)
    return lanes.values_list("seat__player").annotate(
        entered=Count("pk"),
        finished=Count("pk", filter=placed),
        won=Count("pk", filter=placed & Q(place=1)),
    )


Days = Mapping[date, Result]
Week = tuple[tuple[int, str], ...]
PLOT_WIDTH, PLOT_HEIGHT = 1000, 300


@dataclass(frozen=True, slots=True)
class Summary:
    track: GameTrack
    streak: Streak
    played: int
    won: int
    best: int | None
    """In milliseconds or points."""

    @property
    def rate(self) -> int:
        return 100 * self.won // self.played if self.played else 0


@dataclass(frozen=True, slots=True)
class Plot:
    results: str
    """A dot for each day, as an SVG path."""
    medians: str
    """A line through each month's median."""
    first: date
    last: date
    top: int


def summary(history: History, track: GameTrack) -> Summary:
    days = history.dailies[track.key]
    won = sum([result.won for result in days.values()])
    # A day that was voided or excused is nobody's miss.
    forgiven = history.forgiven[track.key]
    played = len(days) - sum(not days[day].won for day in forgiven if day in days)
    ranking = ranking_of(track)
    best = ranking.best(ranking.figures(history.credible[track.key]).values())
    return Summary(track, history.streaks[track.key], played, won, best)


def month_grid(days: Days, forgiven: Container[date], first: date) -> list[Week]:
    """A month's weeks, each day with its number (0 outside the month) and its mark, if any."""

    def mark(day: date) -> str:
        if day in days and days[day].won:
            return "won"
        if day in forgiven:
            return "excused"
        return "missed" if day in days else ""

    return [
        tuple((number, mark(first.replace(day=number)) if number else "") for number in week)
        for week in Calendar().monthdayscalendar(first.year, first.month)
    ]


def plot(days: Days, track: GameTrack) -> Plot | None:
    values = ranking_of(track).figures(days)
    if not values:
        return None
    first, last, top = min(values), max(values), max(1, *values.values())
    span, origin = (last - first).days, first.toordinal()

    def point(ordinal: int, value: int) -> str:
        x = PLOT_WIDTH * (ordinal - origin) // span if span else PLOT_WIDTH // 2
        return f"{x} {PLOT_HEIGHT - PLOT_HEIGHT * value // top}"

    months = defaultdict(list)
    for day in sorted(values):
        months[day.year, day.month].append((day.toordinal(), values[day]))
    dots = "".join(f"M{point(*each)}h0" for month in months.values() for each in month)
    middles = [map(median_low, zip(*month, strict=True)) for month in months.values()]
    return Plot(dots, "M" + "L".join(point(*middle) for middle in middles), first, last, top)
