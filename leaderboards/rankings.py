"""Ranks on one board. Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from hub.accounts.models import Player
from leaderboards.models import Entry

TOP = 10
ORDER = ("merit", "finished_at", "pk")
UNSHOWN = ("player__preferences", "player__date_joined", "player__last_login")
"""Columns that are slow to decode, and that no row shows."""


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
    page: int
    pages: int


def rank_of(entry: Entry, board: QuerySet[Entry]) -> int:
    return board.filter(listed=True, merit__lt=entry.merit).count() + 1


def table_of(
    board: QuerySet[Entry], viewer: Player | None, page: int = 1, size: int = TOP
) -> Table:
    listed = board.filter(listed=True)
    own = entry_of(viewer, board)
    # Counted in two parts, so that one pass along the index gives both the rank and the total.
    ahead = listed.filter(merit__lt=own.merit).count() if own else 0
    total = ahead + (listed.filter(merit__gte=own.merit) if own else listed).count()
    pages = max(1, -(-total // size))
    page = min(max(page, 1), pages)
    first = (page - 1) * size
    rows: list[Row] = []
    for place, entry in enumerate(
        _slice(listed, first, min(first + size, total), total), first + 1
    ):
        if not rows:
            rank = place - _earlier_equals(entry, listed) if first else 1
        elif entry.merit != rows[-1].entry.merit:
            rank = place
        rows.append(Row(rank, entry, entry == own))
    if own is None or any(row.is_viewer for row in rows):
        return Table(rows, total, None, page, pages)
    return Table(rows, total, Row(ahead + 1, own, is_viewer=True), page, pages)


def page_of(row: Row | None, board: QuerySet[Entry], size: int) -> int | None:
    if row is None or not row.entry.listed:
        return None
    return (row.rank - 1 + _earlier_equals(row.entry, board.filter(listed=True))) // size + 1


def entry_of(player: Player | None, board: QuerySet[Entry]) -> Entry | None:
    if player is None:
        return None
    # Not first(): its ORDER BY leads PostgreSQL to walk the whole table in order of id.
    for entry in board.filter(player=player):
        entry.player = player
        return entry
    return None


def _earlier_equals(entry: Entry, listed: QuerySet[Entry]) -> int:
    """How many share the entry's rank and are shown above it."""
    at = entry.finished_at
    earlier = Q(finished_at__lt=at) | Q(finished_at=at, pk__lt=entry.pk)
    return listed.filter(earlier, merit=entry.merit).count()


def _slice(listed: QuerySet[Entry], start: int, end: int, total: int) -> list[Entry]:
    """Skip along the index alone, from whichever end is nearer, and fetch only the rows wanted."""
    if start == end:
        return []
    keys = listed.order_by(*ORDER).values("pk")
    keys = keys[start:end] if start <= total - end else keys.reverse()[total - end : total - start]
    entries = listed.model._default_manager.filter(pk__in=keys).select_related("player")
    return list(entries.defer(*UNSHOWN).order_by(*ORDER))
