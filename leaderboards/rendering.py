"""A table as HTML, in two parts: what many viewers can share, and each one's own row."""

from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from hub.accounts.models import Player
from leaderboards.queries.tables import Layout, Place, Table
from leaderboards.rows import RowRenderer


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
    render_row = RowRenderer(board, has_replays=variant.has_replays).render
    rows = [render_row(place, is_own=place is own) for place in places]
    context = {
        **variant._asdict(),
        "board": board,
        "table": table,
        "circle": table.layout.is_circle,
        "rows": mark_safe("".join(rows)),
        "page_url": "?unpaused=1&page=" if board.is_unpaused else "?page=",
        "download_url": f"{board.url}?{'unpaused=1&' if board.is_unpaused else ''}"
        if table.layout is Layout.PAGE
        else "",
        "own_page": own and own.elsewhere,
    }
    name = "page" if table.layout is Layout.PAGE else "card"
    return render_to_string(f"leaderboards/{name}.html", context)
