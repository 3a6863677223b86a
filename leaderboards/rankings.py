"""Ranks on one board. Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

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
    page: int
    pages: int
    own_page: int | None


def rank_of(entry: Entry, board: QuerySet[Entry]) -> int:
    return board.filter(listed=True, merit__lt=entry.merit).count() + 1


def table_of(
    board: QuerySet[Entry], viewer: Player | None, page: int = 1, size: int = TOP
) -> Table:
    listed = board.filter(listed=True)
    own = board.select_related("player").filter(player=viewer).first() if viewer else None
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
            rank = rank_of(entry, board) if first else 1
        elif entry.merit != rows[-1].entry.merit:
            rank = place
        rows.append(Row(rank, entry, entry.player == viewer))
    is_shown = any(row.is_viewer for row in rows)
    own_row = Row(ahead + 1, own, is_viewer=True) if own and not is_shown else None
    own_page = None
    if own and own.listed and not is_shown:
        earlier = Q(finished_at__lt=own.finished_at) | Q(finished_at=own.finished_at, pk__lt=own.pk)
        own_page = (ahead + listed.filter(earlier, merit=own.merit).count()) // size + 1
    return Table(rows, total, own_row, page, pages, own_page)


def _slice(listed: QuerySet[Entry], start: int, end: int, total: int) -> list[Entry]:
    """Skip along the index alone, from whichever end is nearer, and only then fetch the rows."""
    if start == end:
        return []
    order = listed.order_by("merit", "finished_at", "pk").values_list("pk", flat=True)
    if start <= total - end:
        keys = list(order[start:end])
    else:
        keys = list(order.reverse()[total - end : total - start])[::-1]
    found = listed.model._default_manager.select_related("player").in_bulk(keys)
    return [found[key] for key in keys if key in found]
