"""What a result card shows."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from django.db.models import Exists, OuterRef, QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import Daily
from hub.prepared import prepared
from leaderboards.models import Score
from leaderboards.queries.ranks import END, Listing, count_before, span_of
from leaderboards.rankings import ranking_of

BARS = 12
FEWEST_TO_DRAW = 20
"""With fewer results than this, the bars of a distribution show only chance."""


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


@dataclass(frozen=True, slots=True)
class Standing:
    score: Score
    rank: int
    total: int
    distribution: Distribution | None


@prepared
def ended_attempts(token: str, player_id: int, mode: str) -> QuerySet[Attempt]:
    ended = Attempt.objects.exclude(outcome=Outcome.OPEN).select_related("puzzle__daily")
    theirs = ended.filter(token=token, player=player_id, mode=mode)
    return theirs.defer("puzzle__spec", "puzzle__line", "puzzle__facts")


def next_unplayed(player: Player, today: date) -> Daily | None:
    unplayed = {daily.track: daily for daily in _unplayed(player.pk, today)}
    return next((unplayed[key] for key in catalog.daily_tracks() if key in unplayed), None)


@prepared
def _unplayed(player_id: int, day: date) -> QuerySet[Daily]:
    theirs = Attempt.objects.filter(player=player_id, puzzle=OuterRef("puzzle"), mode=Mode.DAILY)
    return Daily.objects.filter(~Exists(theirs.exclude(outcome=Outcome.OPEN)), date=day)


@prepared
def _scores_of(attempt_id: int) -> QuerySet[Score]:
    return Score.objects.filter(attempt=attempt_id)


def standing_on(daily: Daily, attempt: Attempt) -> Standing | None:
    """Where a result stands among those of its day, if it has a place there."""
    if daily.voided_at or not (scores := _scores_of(attempt.pk)):
        return None
    own, listing, track = scores[0], Listing.of_day(daily), daily.game_track
    keys = [own.sort_key, *span_of(listing)]
    low, high = min(keys), max(keys)
    if track.by_time and (limit := track.limit_ms):
        # Beyond the cap, the key only breaks ties.
        low, high = min(low, limit // 100), min(high, limit // 100)
    width = max(10, (high - low) // BARS + 1)
    edges = [(edge,) if edge <= high else END for edge in range(low, low + BARS * width, width)]
    ahead, *before = count_before(listing, [(own.sort_key,), *edges, END])
    if before[-1] < FEWEST_TO_DRAW:
        return Standing(own, ahead + 1, before[-1], None)
    own_bar = (min(own.sort_key, high) - low) // width
    counts = [after - start for start, after in pairwise(before)]
    counts[own_bar] = counts[own_bar] or 1
    bars = [
        Bar(10 * bar, 39 - 31 * count // max(counts), count, bar == own_bar)
        for bar, count in enumerate(counts)
    ]
    scale = ranking_of(track).unit
    spread = Distribution(bars, max(0, low * scale), max(0, (low + BARS * width) * scale))
    return Standing(own, ahead + 1, before[-1], spread)
