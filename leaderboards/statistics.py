"""One track of a player's history, shaped for their profile."""

from calendar import Calendar
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from hub.catalog import GameTrack
from hub.dailies.streaks import Streak
from hub.protocol import Ranking, Result
from leaderboards.history import History

Days = Mapping[date, Result]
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
    days, by_time = history.dailies[track.key], track.track.ranking is Ranking.TIME
    won = sum([result.won for result in days.values()])
    # A day that was voided or excused is nobody's miss.
    forgiven = history.forgiven[track.key]
    played = len(days) - sum(not days[day].won for day in forgiven if day in days)
    best = (min if by_time else max)(_values(days, track).values(), default=None)
    return Summary(track, history.streaks[track.key], played, won, best)


def month_grid(days: Days, forgiven: Container[date], first: date) -> list[list[tuple[int, str]]]:
    """A month's weeks, each day with its number (0 outside the month) and its mark, if any."""

    def mark(day: date) -> str:
        if day in days and days[day].won:
            return "won"
        if day in forgiven:
            return "excused"
        return "missed" if day in days else ""

    return [
        [(number, mark(first.replace(day=number)) if number else "") for number in week]
        for week in Calendar().monthdayscalendar(first.year, first.month)
    ]


def plot(days: Days, track: GameTrack) -> Plot | None:
    values = _values(days, track)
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


def _values(days: Days, track: GameTrack) -> dict[date, int]:
    if track.track.ranking is Ranking.TIME:
        return {day: result.elapsed_ms for day, result in days.items() if result.won}
    return {day: result.score for day, result in days.items()}
