"""How results are ordered: by time or by score. Lower sort keys are better, and equal ones tie.

`leaderboards.actions.scores` stores the keys, and `leaderboards.queries.ranks` counts them.
"""

from collections.abc import Collection
from typing import Protocol

from django.utils.translation import gettext as _

from hub.attempts.models import Attempt
from hub.catalog import GameTrack
from hub.dailies.summaries import WON, Day

A_DAY_WON = 10**12
"""Worth more than any total of tenths of a second."""


class RankingRule(Protocol):
    unit: int
    """Milliseconds or points for each step of a day's sort key."""

    def sort_key(self, attempt: Attempt) -> int | None:
        """Where a result sorts on its day, or None if it has no place there."""

    def counts(self, day: Day) -> bool:
        """Whether a ranked result adds to weekly and all-time totals."""

    def total_key(self, days: Collection[Day]) -> int:
        """Where the results that count in a period sort, together."""

    def describe_day(self, track: GameTrack) -> str: ...

    def describe_total(self) -> str: ...


class ByTime:
    unit = 100  # Tenths, as times are shown.

    def sort_key(self, attempt: Attempt) -> int | None:
        if not attempt.is_won:
            return None
        # All at the cap come after all below it, in order of running time.
        tie_break = attempt.elapsed_ms // self.unit if attempt.is_capped else 0
        return attempt.ranking_ms // self.unit + tie_break

    def counts(self, day: Day) -> bool:
        return day.outcome == WON

    def total_key(self, days: Collection[Day]) -> int:
        return sum(day.ranking_ms // self.unit - A_DAY_WON for day in days)

    def describe_day(self, track: GameTrack) -> str:
        if not track.time_limit:
            return _("Fastest first. Time away counts.")
        return _("Fastest first. Time away counts, up to the limit; there, running time decides.")

    def describe_total(self) -> str:
        order = _("Most Dailies solved first, then the least time in all, with time away.")
        return order + " " + _("Ranked solves only.")


class ByScore:
    unit = -1

    def sort_key(self, attempt: Attempt) -> int | None:
        return -attempt.score if attempt.has_begun else None

    def counts(self, day: Day) -> bool:
        return day.score > 0

    def total_key(self, days: Collection[Day]) -> int:
        return -sum(day.score for day in days)

    def describe_day(self, track: GameTrack) -> str:
        return _("Highest score first, won or not.")

    def describe_total(self) -> str:
        return _("The sum of each day’s score. Ranked runs only.")


def ranking_of(track: GameTrack) -> RankingRule:
    return ByTime() if track.by_time else ByScore()
