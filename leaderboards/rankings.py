"""Ranks on one Daily. Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""

from dataclasses import dataclass

from django.db.models import QuerySet

from hub.accounts.models import Player
from hub.dailies.models import Daily
from leaderboards.models import Score

TOP = 10


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    """For a score that is not listed, the rank that it would have."""
    score: Score
    is_viewer: bool


@dataclass(frozen=True, slots=True)
class Table:
    daily: Daily
    rows: list[Row]
    total: int
    own_row: Row | None
    """The viewer's, when it is not among `rows`."""


def listed_scores(daily_id: int) -> QuerySet[Score]:
    return Score.objects.filter(daily=daily_id, listed=True)


def rank_of(score: Score) -> int:
    return listed_scores(score.daily_id).filter(merit__lt=score.merit).count() + 1


def top_table(daily: Daily, viewer: Player | None) -> Table:
    best = listed_scores(daily.pk).select_related("player").order_by("merit", "finished_at")[:TOP]
    rows: list[Row] = []
    for place, score in enumerate(best, 1):
        rank = rows[-1].rank if rows and rows[-1].score.merit == score.merit else place
        rows.append(Row(rank, score, score.player == viewer))
    own_row = None
    if viewer and not any(row.is_viewer for row in rows):
        own = Score.objects.select_related("player").filter(daily=daily, player=viewer).first()
        own_row = Row(rank_of(own), own, is_viewer=True) if own else None
    return Table(daily, rows, listed_scores(daily.pk).count(), own_row)
