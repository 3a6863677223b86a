"""A table as HTML, in two parts: what many viewers can share, and each one's own row."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from hub.accounts.models import Player
from leaderboards.queries.ranks import Entry
from leaderboards.queries.tables import Layout, Place, Table

PODIUM = 3


class Variant(NamedTuple):
    """All that a table depends on about its viewer, apart from their own row."""

    has_replays: bool
    has_own_row: bool
    is_guest: bool


def variant_of(table: Table, own: Place | None, now: datetime) -> Variant:
    has_replays = table.board.has_replays(now, has_result=own is not None)
    return Variant(has_replays, own is not None, own is not None and bool(own.entry.is_guest))


def render_for(viewer: Player | None, table: Table, now: datetime) -> SafeString:
    own = table.own.get(viewer.pk) if viewer else None
    return render_table(table, variant_of(table, own, now), own)


def render_table(table: Table, variant: Variant, own: Place | None = None) -> SafeString:
    """Without `own`, it holds nothing that is not for everyone who may see the table."""
    board, places = table.board, table.rows
    if own and own not in places:
        places = [*places, own]
    rows = [render_row(table, variant, place, is_own=place == own) for place in places]
    context = {
        **variant._asdict(),
        "board": board,
        "table": table,
        "circle": table.layout is Layout.CIRCLE,
        "rows": mark_safe("".join(rows)),
        "page_url": "?unpaused=1&page=" if board.is_unpaused else "?page=",
        "own_page": own and own.elsewhere,
    }
    name = "page" if table.layout is Layout.PAGE else "card"
    return render_to_string(f"leaderboards/{name}.html", context)


def render_row(table: Table, variant: Variant, place: Place, *, is_own: bool) -> str:
    """Ranks move with every finish and the rest of a row does not, so they are joined here."""
    board, (rank, entry, _) = table.board, place
    cells = _cells(
        entry, board.kind, board.track.by_time, variant.has_replays, is_own, get_language()
    )
    row_class = ' class="own"' if is_own else ""
    rank_class = "rank podium" if entry.listed and rank <= PODIUM else "rank"
    number = f'<span class="{rank_class}">{rank if entry.listed else f"({rank})"}</span>'
    return f'<tr{row_class} data-entry="{entry.id}"><td>{number}</td>{cells}</tr>'


@lru_cache(maxsize=4096)
def _cells(
    entry: Entry, kind: str, by_time: bool, has_replays: bool, is_own: bool, language: str
) -> str:
    """It follows from its arguments alone, so a kept one is never out of date."""
    context = {"entry": entry, "kind": kind, "by_time": by_time}
    context |= {"has_replays": has_replays, "is_own": is_own}
    return render_to_string("leaderboards/cells.html", context)
