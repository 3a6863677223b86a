"""Ranks on one board. Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Least

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import trail
from hub.dailies.models import Daily
from leaderboards.models import BestRun, RankedRow, Score
from leaderboards.rankings import ranking_of

TOP = 10
ORDER = ("sort_key", "finished_at", "pk")
UNSHOWN = ("player__preferences", "player__date_joined", "player__last_login")
"""Columns that are slow to decode, and that no row shows."""


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    """For an entry that is not listed, the rank that it would have."""
    entry: RankedRow
    is_viewer: bool


@dataclass(frozen=True, slots=True)
class BoardPage:
    rows: list[Place]
    total: int
    own_row: Place | None
    """The viewer's, when it is not among `rows`."""
    page: int
    pages: int


def rank_of(entry: RankedRow, board: QuerySet[RankedRow]) -> int:
    return board.filter(listed=True, sort_key__lt=entry.sort_key).count() + 1


def table_of(
    board: QuerySet[RankedRow], viewer: Player | None, page: int = 1, size: int = TOP
) -> BoardPage:
    listed = board.filter(listed=True)
    own = entry_of(viewer, board)
    # Counted in two parts, so that one pass along the index gives both the rank and the total.
    ahead = listed.filter(sort_key__lt=own.sort_key).count() if own else 0
    total = ahead + (listed.filter(sort_key__gte=own.sort_key) if own else listed).count()
    pages = max(1, -(-total // size))
    page = min(max(page, 1), pages)
    first = (page - 1) * size
    rows: list[Place] = []
    for place, entry in enumerate(
        _slice(listed, first, min(first + size, total), total), first + 1
    ):
        if not rows:
            rank = place - _earlier_equals(entry, listed) if first else 1
        elif entry.sort_key != rows[-1].entry.sort_key:
            rank = place
        rows.append(Place(rank, entry, entry == own))
    if own is None or any(row.is_viewer for row in rows):
        return BoardPage(rows, total, None, page, pages)
    return BoardPage(rows, total, Place(ahead + 1, own, is_viewer=True), page, pages)


def page_of(row: Place | None, board: QuerySet[RankedRow], size: int) -> int | None:
    if row is None or not row.entry.listed:
        return None
    return (row.rank - 1 + _earlier_equals(row.entry, board.filter(listed=True))) // size + 1


def entry_of(player: Player | None, board: QuerySet[RankedRow]) -> RankedRow | None:
    if player is None:
        return None
    # Not first(): its ORDER BY leads PostgreSQL to walk the whole table in order of id.
    for entry in board.filter(player=player):
        entry.player = player
        return entry
    return None


def _earlier_equals(entry: RankedRow, listed: QuerySet[RankedRow]) -> int:
    """How many share the entry's rank and are shown above it."""
    at = entry.finished_at
    earlier = Q(finished_at__lt=at) | Q(finished_at=at, pk__lt=entry.pk)
    return listed.filter(earlier, sort_key=entry.sort_key).count()


def _slice(listed: QuerySet[RankedRow], start: int, end: int, total: int) -> list[RankedRow]:
    """Skip along the index alone, from whichever end is nearer, and fetch only the rows wanted."""
    if start == end:
        return []
    keys = listed.order_by(*ORDER).values("pk")
    keys = keys[start:end] if start <= total - end else keys.reverse()[total - end : total - start]
    entries = listed.model._default_manager.filter(pk__in=keys).select_related("player")
    return list(entries.defer(*UNSHOWN).order_by(*ORDER))


BARS = 12
BUSY = 1000
BUSY_CACHE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Bar:
    x: int
    y: int
    """Of its top, from 8 (tallest) to 39."""
    count: int
    is_own: bool


@dataclass(frozen=True, slots=True)
class Distribution:
    bars: list[Bar]
    best: int
    worst: int
    """In milliseconds or points."""


def distribution(daily: Daily, own: Score) -> Distribution:
    low, width, counts = _counts(daily, own)
    sort_key = own.capped_ms // 100 if own.capped_ms else own.sort_key
    own_bar = min(max(0, (sort_key - low) // width), BARS - 1)
    counts = [max(count, int(bar == own_bar)) for bar, count in enumerate(counts)]
    bars = [
        Bar(10 * bar, 39 - 31 * count // max(counts), count, bar == own_bar)
        for bar, count in enumerate(counts)
    ]
    scale = ranking_of(daily.game_track).unit
    return Distribution(bars, max(0, low * scale), max(0, (low + BARS * width) * scale))


def _counts(daily: Daily, own: Score) -> tuple[int, int, list[int]]:
    """The lowest sort key, the width of a bar, and the count in each bar."""
    key = f"distribution:{daily.pk}"
    if found := cache.get(key):
        return found  # type: ignore[no-any-return]
    listed = daily.scores.filter(listed=True)
    span = listed.aggregate(
        low=Min("sort_key", default=own.sort_key), high=Max("sort_key", default=own.sort_key)
    )
    low, high = min(span["low"], own.sort_key), max(span["high"], own.sort_key)
    track = daily.game_track
    if track.by_time and (limit := track.limit_ms):
        # Beyond the cap, the key only breaks ties.
        low, high = min(low, limit // 100), min(high, limit // 100)
    width = max(10, (high - low) // BARS + 1)
    bars = listed.values_list((Least("sort_key", high) - low) / width)
    tallies = dict(bars.annotate(count=Count("*")))
    found = low, width, [tallies.get(bar, 0) for bar in range(BARS)]
    if sum(tallies.values()) >= BUSY:
        cache.set(key, found, BUSY_CACHE_SECONDS)
    return found


def entry_to_replay(attempt: Attempt, viewer: Player | None) -> Score | BestRun | None:
    """The attempt's row on a leaderboard, if this viewer sees that row."""
    entry: Score | BestRun | None = Score.objects.filter(attempt=attempt).first()
    # A ruling can make an old run the best again, after its log was pruned.
    if entry is None and attempt.log_length:
        entry = BestRun.objects.filter(attempt=attempt).first()
    return entry if entry and (entry.listed or entry.player == viewer) else None


MANY_GHOSTS = 100
"""With this many results, finding the median costs more than a newer one is worth."""


def ghosts_for(daily: Daily, friends: Iterable[int]) -> tuple[list[dict[str, Any]], bool]:
    """The best and the median result, and whether they were chosen among `friends`."""
    # A result whose flag is waiting for a moderator keeps its rank, but nobody is set to race it.
    is_cleared = Q(attempt__flag=None) | Q(attempt__flag__settled_at__isnull=False)
    trusted = daily.scores.filter(is_cleared)
    if count := (among := trusted.filter(listed=True, player__in=friends)).count():
        return _ghosts_among(among, count), True
    key = f"ghosts:{daily.pk}"
    if (chosen := cache.get(key)) is None:
        scores = trusted.filter(attempt__ranked=True, player__is_active=True)
        count = scores.count()
        chosen = _ghosts_among(scores, count)
        if count >= MANY_GHOSTS:
            cache.set(key, chosen, BUSY_CACHE_SECONDS)
    return chosen, False


def _ghosts_among(scores: QuerySet[Score], count: int) -> list[dict[str, Any]]:
    in_order = scores.select_related("player", "attempt").order_by("sort_key", "finished_at")
    places = {"best": 0, "median": count // 2} if count > 1 else {"best": 0}
    return [
        {
            "kind": kind,
            "attempt": score.pk,
            "name": str(score.player),
            "goal": score.attempt.goal,
            "elapsed_ms": score.ranking_ms,
            "trail": trail(score.pk, score.attempt.log_length),
        }
        for kind, place in places.items()
        for score in in_order[place : place + 1]
    ]
