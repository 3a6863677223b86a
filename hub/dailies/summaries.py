"""What a player's days on a track come to, stored beside them so that pages need not read them all.

A summary follows from those days alone. Excuses and voided Dailies are applied when it is read.
"""

from collections.abc import Mapping
from datetime import date, datetime
from itertools import islice
from statistics import median_low
from typing import Self

import msgspec

from hub.attempts.models import Outcome
from hub.attempts.modes import Mode
from hub.catalog import GameTrack
from hub.dailies.calendar import DAY
from hub.protocol import Result

WON = Outcome.WON.value
WIN, MISS, UNPLAYED = "W", "x", "."


class Day(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """Stored by position, so a new field goes last and has a default."""

    outcome: str
    ended_at: datetime
    ranked: bool = False
    ranking_ms: int = 0
    score: int = 0
    progress: int = 0
    hints_used: int = 0
    is_held: bool = False


class Marks(msgspec.Struct, array_like=True, frozen=True):
    """A letter for each day from the first result to the last."""

    first: date = date.max
    letters: str = ""

    @classmethod
    def of(cls, is_won: Mapping[date, bool]) -> Self:
        if not is_won:
            return cls()
        first = min(is_won)
        origin = first.toordinal()
        letters = [UNPLAYED] * (max(is_won).toordinal() - origin + 1)
        for day, won in is_won.items():
            letters[day.toordinal() - origin] = WIN if won else MISS
        return cls(first, "".join(letters))

    @property
    def last(self) -> date:
        return self.first + (len(self.letters) - 1) * DAY

    def on(self, day: date) -> str:
        index = (day - self.first).days
        return self.letters[index] if 0 <= index < len(self.letters) else UNPLAYED


class Summary(msgspec.Struct, frozen=True):
    marks: Marks = Marks()
    best: int | None = None
    median: int | None = None
    """Both in milliseconds or points."""
    badges: dict[str, int] = {}
    """For each of the game's badges, the days that count towards it, up to as many as it needs."""


def summarise(days: Mapping[date, Day], track: GameTrack) -> Summary:
    values = figures(days, track).values()
    mode, level = Mode.DAILY.value, track.level
    results = [
        Result(mode, level, x.outcome == WON, x.ranking_ms, x.score, x.progress, x.hints_used)
        for x in days.values()
        if not x.is_held
    ]
    return Summary(
        marks=Marks.of({on: day.outcome == WON for on, day in days.items()}),
        best=(min if track.by_time else max)(values, default=None),
        median=median_low(values) if values else None,
        badges={
            badge.slug: len(list(islice(filter(badge.counts, results), badge.times)))
            for badge in track.game.badges
        },
    )


def figures(days: Mapping[date, Day], track: GameTrack) -> dict[date, int]:
    """Each day's time or score. One that is held has none."""
    if track.by_time:
        return {on: x.ranking_ms for on, x in days.items() if x.outcome == WON and not x.is_held}
    return {on: day.score for on, day in days.items() if not day.is_held}
