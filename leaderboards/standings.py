"""Weekly and all-time standings, and longest streaks, kept up to date for each account.

The rule uses only a player's own results, never their rank, so a result changes one player's rows.
"""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from hub.attempts.models import Attempt, Mode, Outcome
from hub.catalog import GameTrack
from hub.dailies.streaks import longest_run
from hub.protocol import Ranking
from leaderboards.models import Standing

A_DAY_WON = 10**12
"""Worth more than any total of tenths of a second."""


class Day(NamedTuple):
    date: date
    outcome: str
    ranked: bool
    elapsed_ms: int
    score: int
    ended_at: datetime


def week_of(day: date) -> str:
    return f"{day:%G-W%V}"


def refresh_standings(player_id: int, track: GameTrack, days: Iterable[date] | None = None) -> None:
    """Work out afresh the weeks that hold `days` (by default, all), all time and the streak."""
    ended = Attempt.objects.filter(
        player=player_id, mode=Mode.DAILY, puzzle__daily__track=track.key, ended_at__isnull=False
    )
    history = [Day(*row) for row in ended.values_list("puzzle__daily__date", *Day._fields[1:])]
    ranking = track.track.ranking
    counted = [day for day in history if day.ranked and _counts(day, ranking)]
    wanted = {day.isocalendar()[:2]: day for day in days or (each.date for each in history)}
    periods = {
        week_of(day): [each for each in counted if each.date.isocalendar()[:2] == week]
        for week, day in wanted.items()
    }
    rows = [_total(name, found, ranking) for name, found in periods.items() if found]
    if counted:
        rows.append(_total(Standing.ALL_TIME, counted, ranking))
    if won := [day for day in history if day.outcome == Outcome.WON]:
        rows.append(_streak(won))
    for row in rows:
        row.player_id, row.track, row.listed = player_id, track.key, True
    Standing.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "track", "period"],
        update_fields=["merit", "days", "elapsed_ms", "points", "finished_at"],
    )


def _counts(day: Day, ranking: Ranking) -> bool:
    return day.outcome == Outcome.WON if ranking is Ranking.TIME else day.score > 0


def _total(period: str, days: Sequence[Day], ranking: Ranking) -> Standing:
    won, points = sum(day.outcome == Outcome.WON for day in days), sum(day.score for day in days)
    tenths = sum(day.elapsed_ms // 100 for day in days)
    return Standing(
        period=period,
        merit=tenths - won * A_DAY_WON if ranking is Ranking.TIME else -points,
        days=won,
        elapsed_ms=tenths * 100,
        points=points,
        finished_at=max(day.ended_at for day in days),
    )


def _streak(won: Sequence[Day]) -> Standing:
    best = longest_run(day.date for day in won)
    latest = max(day.ended_at for day in won)
    return Standing(
        period=Standing.STREAKS, merit=-best, days=best, elapsed_ms=0, points=0, finished_at=latest
    )
