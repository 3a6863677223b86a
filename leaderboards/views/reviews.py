"""The parts of a review, which a page fetches. A game computes them, on the worker.

They are POSTs, since the first request queues that work. Until it is done they answer 202.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.analysis.actions import QueueIsFull, ask_for
from hub.analysis.models import Urgency
from hub.analysis.queries import recent_solves, total_costs
from hub.attempts.models import Attempt
from hub.attempts.queries import playthrough_of
from hub.freeplay.queries import has_template
from hub.http import Priority, priority
from hub.protocol import Analysable
from leaderboards.queries.replays import may_replay

FEWEST_SOLVES = 3
"""Fewer say nothing about a player."""
MOST_COSTS = 5


@priority(Priority.LOW)
@require_POST
def review(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer, now = current_player(request), clock.now()
    attempt = get_object_or_404(Attempt.objects.select_related("puzzle"), pk=attempt_id)
    game = attempt.puzzle.rules
    if not isinstance(game, Analysable) or not may_replay(attempt, viewer, now):
        raise Http404
    is_own = viewer is not None and attempt.player_id == viewer.pk
    try:
        (analysis,) = ask_for([attempt], Urgency.OWN if is_own else Urgency.ANOTHERS, now)
    except QueueIsFull:
        return HttpResponse(status=429)
    if analysis.is_waiting:
        return HttpResponse(status=202)
    context = {
        "game": game,
        "is_own": is_own,
        "is_done": analysis.is_done,
        "analysis": analysis.is_done and game.explain(playthrough_of(attempt), analysis.findings),
        "styles": static(f"{game.slug}/analysis.css"),
        "script": static(f"{game.slug}/analysis.js"),
    }
    return render(request, "leaderboards/review.html", context)


@priority(Priority.LOW)
@require_POST
def costs(request: HttpRequest, game: str) -> HttpResponse:
    """What has held the asking player up most, over their recent solves."""
    player, now, rules = current_player(request), clock.now(), catalog.games()[game]
    if player is None or not isinstance(rules, Analysable) or not rules.difficulties:
        raise Http404
    solves = recent_solves(player, game, now)
    try:
        analyses = ask_for(solves, Urgency.EARLIER, now) if len(solves) >= FEWEST_SOLVES else []
    except QueueIsFull:
        return HttpResponse(status=429)
    if any(analysis.is_waiting for analysis in analyses):
        return HttpResponse(status=202)
    done = [analysis for analysis in analyses if analysis.is_done]
    context = {
        "game": rules,
        "solves": len(done),
        "fewest": FEWEST_SOLVES,
        "costs": total_costs(rules, done)[:MOST_COSTS],
        "has_guide": has_template(game, "guide.html"),
    }
    return render(request, "leaderboards/costs.html", context)
