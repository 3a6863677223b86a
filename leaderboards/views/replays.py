"""An attempt played back, alone or beside another."""

from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import states
from hub.catalog import GameTrack
from hub.protocol import Analysable
from hub.puzzles.models import Puzzle
from hub.template_filters import with_away
from leaderboards.queries.replays import Replays, may_replay, replay_opens_at


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer, now = current_player(request), clock.now()
    attempts = Attempt.objects.select_related("puzzle__daily", "player", "lane__seat")
    attempt = get_object_or_404(attempts, pk=attempt_id)
    if not may_replay(attempt, viewer, now):
        return _refusal(request, attempt, viewer, now)
    puzzle, is_own = attempt.puzzle, attempt.player == viewer
    replays, track = Replays(puzzle, viewer, now), _track_of(puzzle)
    chosen = _chosen(request)
    others = replays.beside(attempt, chosen)
    if "with" in request.GET:
        beside = next((run for run in others if run.pk == chosen), None)
    else:
        beside = next((run for run in others if run.player == viewer and not is_own), None)

    def describe(run: Attempt) -> dict[str, Any]:
        name = _("You") if run.player == viewer else replays.name_of(run)
        return {"id": run.pk, "name": name, "mode": run.mode, "result": _result_of(run, track)}

    shown = [attempt, beside] if beside else [attempt]
    context = playback(*shown) | {
        "name": replays.name_of(attempt),
        "is_own": is_own,
        "track": track,
        "daily": getattr(puzzle, "daily", None),
        "runs": [describe(run) for run in shown],
        "others": [describe(run) for run in others if run != beside],
        "has_review": isinstance(puzzle.rules, Analysable),
    }
    return render(request, "leaderboards/replay.html", context)


def _refusal(
    request: HttpRequest, attempt: Attempt, viewer: Player | None, now: datetime
) -> HttpResponse:
    if opens_at := replay_opens_at(attempt, viewer, now):
        context = {
            "opens_at": opens_at,
            "minutes": ceil((opens_at - now) / timedelta(minutes=1)),
            "daily": getattr(attempt.puzzle, "daily", None),
            "is_quick": attempt.puzzle.is_secret(now),
        }
        return render(request, "leaderboards/not_yet.html", context, status=403)
    if attempt.player == viewer and not attempt.is_open:
        return render(request, "leaderboards/no_moves.html", status=404)
    raise Http404


def _chosen(request: HttpRequest) -> int | None:
    text = request.GET.get("with", "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


def _track_of(puzzle: Puzzle) -> GameTrack | None:
    kinds = catalog.daily_tracks(), catalog.free_tracks(), catalog.race_tracks()
    found = (catalog.with_level(tracks, puzzle.game, puzzle.level) for tracks in kinds)
    return next(filter(None, found), None)


def _result_of(run: Attempt, track: GameTrack | None) -> str:
    if track and not track.by_time:
        return number_format(run.score, force_grouping=True)
    return with_away(run.elapsed_ms, run.counted_away_ms) if run.is_won else _("Unsolved")


def playback(attempt: Attempt, beside: Attempt | None = None) -> dict[str, Any]:
    """What leaderboards/playback.html needs. It gives the answer away."""
    game = attempt.puzzle.rules

    def frames_of(run: Attempt) -> list[tuple[int, Any, int]]:
        return [(ms, game.glimpse(state), game.standing(state).score) for ms, state in states(run)]

    return {
        "attempt": attempt,
        "game": game,
        "game_styles": static(f"{game.slug}/board.css"),
        "replay": {
            "script": static(f"{game.slug}/board.js"),
            "view": game.view(next(states(attempt))[1]),
            "frames": frames_of(attempt),
            "beside": beside and frames_of(beside),
        },
    }
