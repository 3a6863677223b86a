"""All that a player has played, read once and shaped for their profile and badges."""

from calendar import Calendar
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from statistics import median_high, median_low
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


Days = Mapping[date, Day]


@dataclass(frozen=True)
class History:
    """The days can be thousands, so what follows from them is worked out only if it is wanted."""

    days: dict[str, dict[date, Day]]
    """By track. An attempt whose day has closed has ended, whether or not that is stored yet."""
    begun: list[tuple[str, date]]
    forgiven: defaultdict[str, set[date]]
    other_results: defaultdict[str, list[Result]]
    """Of free play and races, by game."""
    races: RaceRecord
    now: datetime = field(compare=False)

    @cached_property
    def streaks(self) -> defaultdict[str, Streak]:
        return streaks_in(self.days, self.begun, self.forgiven, self.now)

    def streak_on(self, track: str) -> Streak:
        return streaks_in({track: self.days.get(track, {})}, self.begun, self.forgiven, self.now)[
            track
        ]

    @cached_property
    def results(self) -> defaultdict[str, list[Result]]:
        """By game, without those that are held for a moderator."""
        results = defaultdict(list, {game: [*x] for game, x in self.other_results.items()})
        for key, track in catalog.daily_tracks().items():
            level = track.level
            results[track.game.slug] += [
                _new(
                    Result,
                    (
                        "daily",
                        level,
                        x.outcome == WON,
                        x.ranking_ms,
                        x.score,
                        x.progress,
                        x.hints_used,
                    ),
                )
                for x in self.days.get(key, {}).values()
                if not x.is_held
            ]
        return results

    @property
    def most_wins_in_a_day(self) -> int:
        tracks = self.days.values()
        wins = Counter([on for days in tracks for on, day in days.items() if day.outcome == WON])
        return max(wins.values(), default=0)


def history_of(player: Player, now: datetime) -> History:
    days, begun = days_by_track(player), open_days(player)
    for key, day in begun:
        if closing_of(day) <= now:
            days.setdefault(key, {}).setdefault(day, Day(Outcome.EXPIRED, closing_of(day)))
    forgiven = forgiven_days(player.pk)
    return History(days, begun, forgiven, _other_results(player), _race_record(player), now)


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
    days = history.days.get(track.key, {})
    won = sum([day.outcome == WON for day in days.values()])
    # A day that was voided or excused is nobody's miss.
    forgiven = history.forgiven[track.key]
    played = len(days) - sum(days[day].outcome != WON for day in forgiven if day in days)
    ranking = ranking_of(track)
    best = ranking.best(ranking.figures(days).values())
    return Summary(track, history.streaks[track.key], played, won, best)


def month_grid(days: Days, forgiven: Container[date], first: date) -> list[Week]:
    """A month's weeks, each day with its number (0 outside the month) and its mark, if any."""

    def mark(day: date) -> str:
        if day in days and days[day].outcome == WON:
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

    points: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for day, value in sorted(values.items()):
        x = PLOT_WIDTH * (day.toordinal() - origin) // span if span else PLOT_WIDTH // 2
        points[day.year, day.month].append((x, PLOT_HEIGHT - PLOT_HEIGHT * value // top))
    dots = "".join([f"M{x} {y}h0" for month in points.values() for x, y in month])
    columns = (zip(*month, strict=True) for month in points.values())
    middles = [f"{median_low(xs)} {median_high(ys)}" for xs, ys in columns]  # A higher y is less.
    return Plot(dots, "M" + "L".join(middles), first, last, top)
