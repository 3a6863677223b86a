"""Ranks on one board. Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""

from dataclasses import dataclass

from django.db.models import QuerySet

from hub.accounts.models import Player
from leaderboards.models import Entry

TOP = 10


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    """For an entry that is not listed, the rank that it would have."""
    entry: Entry
    is_viewer: bool


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]
    total: int
    own_row: Row | None
    """The viewer's, when it is not among `rows`."""


def rank_of(entry: Entry, board: QuerySet[Entry]) -> int:
    return board.filter(listed=True, merit__lt=entry.merit).count() + 1


def top_table(board: QuerySet[Entry], viewer: Player | None) -> Table:
    listed = board.filter(listed=True)
    rows: list[Row] = []
    best = listed.select_related("player").order_by("merit", "finished_at")[:TOP]
    for place, entry in enumerate(best, 1):
        rank = rows[-1].rank if rows and rows[-1].entry.merit == entry.merit else place
        rows.append(Row(rank, entry, entry.player == viewer))
    own_row = None
    if viewer and not any(row.is_viewer for row in rows):
        own = board.select_related("player").filter(player=viewer).first()
        own_row = Row(rank_of(own, board), own, is_viewer=True) if own else None
    return Table(rows, listed.count(), own_row)
