"""Ghosts: the recorded progress of a Daily's best and median finishers, to race at any hour."""

from typing import Any

from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.trail import trail
from hub.dailies.models import Daily
from leaderboards.circles.membership import friends_of
from leaderboards.models import Score

BUSY = 100
"""With this many results, finding the median costs more than a newer one is worth."""
BUSY_CACHE_SECONDS = 60


@require_safe
@never_cache
def ghosts(request: HttpRequest, daily: int) -> JsonResponse:
    found = get_object_or_404(Daily, pk=daily, date__lte=clock.today())
    friends = friends_of(current_player(request))
    # A result whose flag is waiting for a moderator keeps its rank, but nobody is set to race it.
    trusted = found.scores.filter(
        Q(attempt__flag=None) | Q(attempt__flag__settled_at__isnull=False)
    )
    if count := (among := trusted.filter(listed=True, player__in=friends)).count():
        return JsonResponse({"ghosts": ghosts_among(among, count), "of_circles": True})
    key = f"ghosts:{found.pk}"
    if (chosen := cache.get(key)) is None:
        scores = trusted.filter(attempt__ranked=True, player__is_active=True)
        count = scores.count()
        chosen = ghosts_among(scores, count)
        if count >= BUSY:
            cache.set(key, chosen, BUSY_CACHE_SECONDS)
    return JsonResponse({"ghosts": chosen, "of_circles": False})


def ghosts_among(scores: QuerySet[Score], count: int) -> list[dict[str, Any]]:
    in_order = scores.select_related("player", "attempt").order_by("merit", "finished_at")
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
