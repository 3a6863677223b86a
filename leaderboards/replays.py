"""A leaderboard entry, played back."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.attempts.replay import states
from hub.dailies.secrecy import may_know
from leaderboards.models import BestRun, Score


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer = current_player(request)
    attempt = get_object_or_404(Attempt.objects.select_related("puzzle", "player"), pk=attempt_id)
    score = Score.objects.filter(attempt=attempt).first()
    entry = score or BestRun.objects.filter(attempt=attempt).first()
    if entry is None or not (entry.listed or entry.player == viewer):
        raise Http404
    if not (score or attempt.log_length):
        raise Http404  # A ruling has made an old run the best again, after its log was pruned.
    if score and not may_know(viewer, score.daily, clock.now()):
        return render(request, "leaderboards/not_yet.html", {"daily": score.daily}, status=403)
    context = playback(attempt) | {"daily": score and score.daily}
    return render(request, "leaderboards/replay.html", context)


def playback(attempt: Attempt) -> dict[str, Any]:
    """What leaderboards/playback.html needs. It gives the answer away."""
    game = attempt.puzzle.rules
    played = list(states(attempt))
    return {
        "attempt": attempt,
        "game": game,
        "game_styles": static(f"{game.slug}/board.css"),
        "replay": {
            "script": static(f"{game.slug}/board.js"),
            "view": game.view(played[0][1]),
            "frames": [
                (ms, game.glimpse(state), game.standing(state).score) for ms, state in played
            ],
        },
    }
