"""The recorded results that a player races on a Daily: the best, and the median."""

from collections.abc import Collection
from typing import Any

from django.core.cache import cache
from django.db.models import Q, QuerySet

from hub.attempts.queries import trail
from hub.dailies.models import Daily
from hub.prepared import prepared
from leaderboards.models import Score
from leaderboards.queries.ranks import END, Listing, count_before, entries_after

Ghost = dict[str, Any]

MANY = 100
"""With this many results, finding the median costs more than a newer one is worth."""
BUSY = 1000
"""With this many on the leaderboard, ghosts are chosen from it alone, and so without guests."""
NEARBY = 50
CACHE_SECONDS = 60


def ghosts_for(daily: Daily, friends: Collection[int]) -> tuple[list[Ghost], bool]:
    """The ghosts, and whether they were chosen among `friends`."""
    if friends and (among := _of_friends(daily, friends)):
        return _ghosts(among[0], among[len(among) // 2]), True
    key = f"ghosts:{daily.pk}"
    if (chosen := cache.get(key)) is None:
        chosen, count = _of_everyone(daily)
        if count >= MANY:
            cache.set(key, chosen, CACHE_SECONDS)
    return chosen, False


def _of_friends(daily: Daily, friends: Collection[int]) -> list[int]:
    theirs = _trusted().filter(daily=daily, listed=True, player__in=friends)
    return list(theirs.values_list("pk", flat=True))


def _of_everyone(daily: Daily) -> tuple[list[Ghost], int]:
    """With how many results they were chosen from."""
    listing = Listing.of_day(daily)
    [total] = count_before(listing, [END])
    if total >= BUSY:
        best, median = (_first_trusted(listing, skipped) for skipped in (0, total // 2))
        if best and median:
            return _ghosts(best, median), total
    found = _trusted_on(daily.pk)
    return _ghosts(found[0][0], found[len(found) // 2][0]) if found else [], len(found)


def _first_trusted(listing: Listing, skipped: int) -> int | None:
    nearby = [entry.id for entry in entries_after(listing, skipped, NEARBY)]
    return _trusted().filter(pk__in=nearby).values_list("pk", flat=True).first()


def _trusted() -> QuerySet[Score]:
    # A result whose flag is waiting for a moderator keeps its rank, but nobody is set to race it.
    is_cleared = Q(attempt__flag=None) | Q(attempt__flag__settled_at__isnull=False)
    return Score.objects.filter(is_cleared).order_by("sort_key", "finished_at", "pk")


@prepared
def _trusted_on(daily_id: int) -> QuerySet[Score, tuple[int]]:
    scores = _trusted().filter(daily=daily_id, attempt__ranked=True, player__is_active=True)
    return scores.values_list("pk")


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
