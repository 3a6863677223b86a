from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.dailies.models import Daily
from hub.protocol import Ranking
from leaderboards.models import BestRun
from leaderboards.rankings import top_table


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    now, viewer = clock.now(), current_player(request)
    dailies = {daily.track: daily for daily in Daily.objects.filter(date=now.date())}
    todays = [
        {"track": track, "url": daily.latest_url, "table": top_table(daily.scores.all(), viewer)}
        for key, track in catalog.daily_tracks().items()
        if (daily := dailies.get(key))
    ]
    best_runs = [
        {
            "track": track,
            "url": reverse("free_play", args=[track.game.slug]),
            "table": top_table(BestRun.objects.filter(track=key), viewer),
        }
        for key, track in catalog.free_tracks().items()
        if track.track.ranking is Ranking.SCORE
    ]
    context = {"now": now, "todays": todays, "best_runs": best_runs}
    return render(request, "leaderboards/today.html", context)
