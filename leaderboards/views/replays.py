"""Replays."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import states
from hub.dailies.queries import may_know
from leaderboards.models import BestRun, Score


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer = current_player(request)
    attempt = get_object_or_404(Attempt.objects.select_related("puzzle", "player"), pk=attempt_id)
    entry = _entry_to_replay(attempt, viewer)
    if entry is None:
        raise Http404
    score = entry if isinstance(entry, Score) else None
    if score and not may_know(viewer, score.daily, clock.now()):
        return render(request, "leaderboards/not_yet.html", {"daily": score.daily}, status=403)
    context = playback(attempt) | {"daily": score and score.daily}
    return render(request, "leaderboards/replay.html", context)


def _entry_to_replay(attempt: Attempt, viewer: Player | None) -> Score | BestRun | None:
    """The attempt's row on a leaderboard, if this viewer sees that row."""
    scores = Score.objects.filter(attempt=attempt, daily__voided_at=None)
    entry: Score | BestRun | None = scores.first()
    # A ruling can make an old run the best again, after its log was pruned.
    if entry is None and attempt.log_length:
        entry = BestRun.objects.filter(attempt=attempt).first()
    return entry if entry and (entry.listed or entry.player == viewer) else None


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
