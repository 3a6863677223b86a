from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt, Mode
from hub.dailies.models import Daily
from hub.dailies.overview import overview
from leaderboards.models import Score
from leaderboards.rankings import listed_scores, rank_of, top_table


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    today, viewer = clock.today(), current_player(request)
    dailies = {daily.track: daily for daily in Daily.objects.filter(date=today)}
    tables = [top_table(dailies[key], viewer) for key in catalog.daily_tracks() if key in dailies]
    return render(request, "leaderboards/today.html", {"today": today, "tables": tables})


@require_safe
@never_cache
def result(request: HttpRequest, token: str) -> HttpResponse:
    """The result card, which the play page fetches when an attempt ends."""
    player = current_player(request)
    attempt = get_object_or_404(Attempt, token=token, player=player, mode=Mode.DAILY)
    if attempt.is_open:
        raise Http404
    now = clock.now()
    daily = Daily.objects.get(puzzle=attempt.puzzle_id)
    score = Score.objects.filter(attempt=attempt).first()
    standing = overview(player, now)
    context = {
        "attempt": attempt,
        "daily": daily,
        "is_today": daily.date == now.date(),
        "score": score,
        "rank": score and rank_of(score),
        "listed": listed_scores(daily.pk).count(),
        "streak": next(card.streak for card in standing.today if card.track.key == daily.track),
        "next": standing.next_unplayed,
    }
    return render(request, "leaderboards/result_card.html", context)
