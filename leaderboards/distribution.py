"""Where a result falls among the day's, as a histogram with the best on the left."""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count, Max, Min
from django.db.models.functions import Least

from hub.attempts.stopwatch import limit_ms
from hub.dailies.models import Daily
from hub.protocol import Ranking
from leaderboards.models import Score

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
    merit = own.capped_ms // 100 if own.capped_ms else own.merit
    own_bar = min(max(0, (merit - low) // width), BARS - 1)
    counts = [max(count, int(bar == own_bar)) for bar, count in enumerate(counts)]
    bars = [
        Bar(10 * bar, 39 - 31 * count // max(counts), count, bar == own_bar)
        for bar, count in enumerate(counts)
    ]
    scale = 100 if daily.game_track.track.ranking is Ranking.TIME else -1
    return Distribution(bars, max(0, low * scale), max(0, (low + BARS * width) * scale))


def _counts(daily: Daily, own: Score) -> tuple[int, int, list[int]]:
    """The lowest merit, the width of a bar in merit, and the count in each bar."""
    key = f"distribution:{daily.pk}"
    if found := cache.get(key):
        return found  # type: ignore[no-any-return]
    listed = daily.scores.filter(listed=True)
    span = listed.aggregate(
        low=Min("merit", default=own.merit), high=Max("merit", default=own.merit)
    )
    low, high = min(span["low"], own.merit), max(span["high"], own.merit)
    track = daily.game_track.track
    if track.ranking is Ranking.TIME and (limit := limit_ms(track)):
        # Beyond the cap, merit only breaks ties.
        low, high = min(low, limit // 100), min(high, limit // 100)
    width = max(10, (high - low) // BARS + 1)
    bars = listed.values_list((Least("merit", high) - low) / width)
    tallies = dict(bars.annotate(count=Count("*")))
    found = low, width, [tallies.get(bar, 0) for bar in range(BARS)]
    if sum(tallies.values()) >= BUSY:
        cache.set(key, found, BUSY_CACHE_SECONDS)
    return found
