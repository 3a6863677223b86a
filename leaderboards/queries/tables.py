"""The part of a leaderboard that a page shows, read once for any number of viewers."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from leaderboards.queries.boards import Board
from leaderboards.queries.ranks import (
    END,
    Entry,
    Key,
    all_keys,
    count_before,
    order_of,
    read_entries,
)

TOP = 10
PAGE_SIZE = 25
CIRCLE_TOP = 30
"""Enough for a class. A larger circle has a page for each track too."""
FEW_VIEWERS = 16
ROWS_FOR_A_COUNT = 10
"""About how many keys can be read in the time that one rank takes to count."""


class Layout(StrEnum):
    PAGE = "page"
    TOP = "top"
    CIRCLE = "circle"
    WHOLE_CIRCLE = "whole-circle"

    @property
    def is_circle(self) -> bool:
        return self in (Layout.CIRCLE, Layout.WHOLE_CIRCLE)


class Place(NamedTuple):
    rank: int
    """For an entry that is not listed, the rank that it would have."""
    entry: Entry
    elsewhere: int | None = None
    """The page that lists it, if that is another."""


@dataclass(frozen=True, slots=True)
class Table:
    board: Board
    layout: Layout
    rows: list[Place]
    total: int
    own: dict[int, Place]
    """By player, for the viewers who have a row. Each is for that viewer's eyes alone."""
    page: int = 1
    pages: int = 1


def page_number(text: str) -> int:
    return max(1, int(text)) if text.isascii() and text.isdecimal() and len(text) < 10 else 1


def page_of(board: Board, viewers: Collection[int], page: int = 1) -> Table:
    """A page past the end is the last."""
    skipped = (page - 1) * PAGE_SIZE
    entries, own = read_entries(board.listing, skipped=skipped, size=PAGE_SIZE, players=viewers)
    whole = entries if page == 1 and len(entries) < PAGE_SIZE else None
    table = _numbered(board, Layout.PAGE, entries, own, page, whole=whole)
    return table if page <= table.pages else page_of(board, viewers, table.pages)


def top_of(board: Board, viewers: Collection[int]) -> Table:
    entries, own = read_entries(board.listing, size=TOP, players=viewers)
    return _numbered(board, Layout.TOP, entries, own, whole=entries if len(entries) < TOP else None)


def among(
    board: Board, members: Collection[int], viewers: Collection[int], layout: Layout
) -> Table:
    """The board of a circle: all of it, or only its top."""
    order, size = None, CIRCLE_TOP if layout is Layout.CIRCLE else len(members)
    if len(members) > size:
        order = order_of(board.listing, members)
        # All who tie for the last place shown are read, since the time of finishing orders them.
        worst = order[:size][-1][0] if order else 0
        members = {*viewers, *(who for key, who in order if key <= worst)}
    entries = read_entries(board.listing, players=members).of_players
    own = [each for each in entries if each.player_id in viewers]
    listed = [each for each in entries if each.listed]
    return _numbered(board, layout, listed[:size], own, whole=order or listed)


def _numbered(
    board: Board,
    layout: Layout,
    entries: Sequence[Entry],
    own: Sequence[Entry],
    page: int = 1,
    *,
    whole: Sequence[tuple[Any, ...]] | None,
) -> Table:
    """Given the `whole` board's keys, the database need not be asked for any count."""
    shown = {entry.id for entry in entries}
    apart = [entry for entry in own if entry.id not in shown]
    paged = [entry for entry in apart if entry.listed and layout is Layout.PAGE]
    leading = entries[:1] if page > 1 else []
    keys: list[Key] = [END, *((x.sort_key,) for x in [*leading, *apart]), *(x.key for x in paged)]
    if whole is None and len(apart) > FEW_VIEWERS:
        [total] = count_before(board.listing, [END])
        whole = all_keys(board.listing) if total <= ROWS_FOR_A_COUNT * len(keys) else None
    if whole is not None:
        counts = [bisect_left(whole, key) for key in keys]
    else:
        counts = count_before(board.listing, keys)
    before = dict(zip(keys, counts, strict=True))

    ranks = {entry.sort_key: before[entry.sort_key,] + 1 for entry in leading}
    for place, entry in enumerate(entries, (page - 1) * PAGE_SIZE + 1):
        ranks.setdefault(entry.sort_key, place)
    rows = [Place(ranks[entry.sort_key], entry) for entry in entries]
    pages = {entry.id: before[entry.key] // PAGE_SIZE + 1 for entry in paged}
    viewers = {entry.player_id for entry in own}
    places = {row.entry.player_id: row for row in rows if row.entry.player_id in viewers}
    places |= {x.player_id: Place(before[x.sort_key,] + 1, x, pages.get(x.id)) for x in apart}
    return Table(board, layout, rows, before[END], places, page, _pages(before[END]))


def _pages(total: int) -> int:
    return max(1, -(-total // PAGE_SIZE))
