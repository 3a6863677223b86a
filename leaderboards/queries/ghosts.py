"""The recorded results that a player races on a Daily: the best, and the median."""

from collections.abc import Collection
from typing import Any

from django.core.cache import cache
from django.db.models import Q, QuerySet

from hub.attempts.models import Attempt
from hub.attempts.queries import trail
from hub.dailies.models import Daily
from hub.prepared import prepared
from leaderboards.models import Score
from leaderboards.queries.ranks import END, Entry, Listing, count_before, read_entries

Ghost = dict[str, Any]

MANY = 100
"""With this many results, finding the median costs more than a newer one is worth."""
BUSY = 1000
"""With this many on the leaderboard, ghosts are chosen from it alone, and so without guests."""
NEARBY = 50
CACHE_SECONDS = 60


def ghosts_for(daily: Daily, friends: Collection[int]) -> tuple[list[Ghost], bool]:
    """The ghosts, and whether they were chosen among `friends`."""
    if daily.voided_at:
        return [], False
    if among := _of_friends(daily, friends):
        return _ghosts(among[0], among[len(among) // 2]), True
    key = f"ghosts:{daily.pk}"
    if (chosen := cache.get(key)) is None:
        chosen, count = _of_everyone(daily)
        if count >= MANY:
            cache.set(key, chosen, CACHE_SECONDS)
    return chosen, False


def _of_friends(daily: Daily, friends: Collection[int]) -> list[int]:
    theirs = read_entries(Listing.of_day(daily), players=friends).of_players
    return _cleared([entry for entry in theirs if entry.listed])


def _of_everyone(daily: Daily) -> tuple[list[Ghost], int]:
    """With how many results they were chosen from."""
    listing = Listing.of_day(daily)
    [total] = count_before(listing, [END])
    if total >= BUSY:
        best, median = (
            _cleared(read_entries(listing, skipped=x, size=NEARBY).in_slice)
            for x in (0, total // 2)
        )
        if best and median:
            return _ghosts(best[0], median[0]), total
    found = _trusted_on(daily.pk)
    return _ghosts(found[0][0], found[len(found) // 2][0]) if found else [], len(found)


def _cleared(entries: list[Entry]) -> list[int]:
    cleared = {pk for (pk,) in _cleared_among(*(entry.id for entry in entries))}
    return [entry.id for entry in entries if entry.id in cleared]


@prepared
def _cleared_among(*attempt_ids: int) -> QuerySet[Attempt, tuple[int]]:
    # A result whose flag is waiting for a moderator keeps its rank, but nobody is set to race it.
    is_cleared = Q(flag=None) | Q(flag__settled_at__isnull=False)
    return Attempt.objects.filter(is_cleared, pk__in=attempt_ids).values_list("pk")


@prepared
def _trusted_on(daily_id: int) -> QuerySet[Score, tuple[int]]:
    is_cleared = Q(attempt__flag=None) | Q(attempt__flag__settled_at__isnull=False)
    scores = Score.objects.filter(is_cleared, daily=daily_id)
    ranked = scores.filter(attempt__ranked=True, player__is_active=True)
    return ranked.order_by("sort_key", "finished_at", "pk").values_list("pk")


@prepared
def _scores_of(attempt_id: int) -> QuerySet[Score]:
    return Score.objects.filter(pk=attempt_id).select_related("player", "attempt")


def _ghosts(best: int, median: int) -> list[Ghost]:
    chosen = {"best": best} if best == median else {"best": best, "median": median}
    return [_ghost(kind, score) for kind, pk in chosen.items() for score in _scores_of(pk)]


def _ghost(kind: str, score: Score) -> Ghost:
    attempt = score.attempt
    return {
        "kind": kind,
        "attempt": score.pk,
        "name": str(score.player),
        "goal": attempt.goal,
        "elapsed_ms": score.ranking_ms,
        # The log of an attempt that has ended never changes.
        "trail": cache.get_or_set(
            f"trail:{attempt.token}", lambda: trail(score.pk, attempt.log_length), CACHE_SECONDS
        ),
    }
