"""Leaderboards, with their ghosts and replays."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.attempts.queries import states
from hub.dailies.models import Daily
from hub.dailies.queries import may_know
from leaderboards.circles.queries import friends_of
from leaderboards.models import PeriodTotal, Score
from leaderboards.queries.boards import Board, best_runs_board, find_board, todays_boards, week_of
from leaderboards.queries.ranks import entry_to_replay, ghosts_for, page_of, table_of

PAGE_SIZE = 25


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    now, viewer = clock.now(), current_player(request)
    runs = [x for x in catalog.free_tracks().values() if not x.by_time]
    boards = [*todays_boards(now), *map(best_runs_board, runs)]
    cards = [(x, table_of(x.entries, viewer), x.has_replays(viewer, now)) for x in boards]
    context = {"now": now, "cards": cards}
    return render(request, "leaderboards/overview.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest, key: str, period: str) -> HttpResponse:
    now, viewer = clock.now(), current_player(request)
    board = find_board(key, period, now)
    has_pauses = board.kind == "day" and board.track.by_time
    unpaused = has_pauses and "unpaused" in request.GET
    entries = board.entries.filter(pauses=0) if unpaused else board.entries  # type: ignore[misc]
    page = request.GET.get("page", "1")
    number = int(page) if page.isascii() and page.isdecimal() and len(page) < 10 else 1
    table = table_of(entries, viewer, number, PAGE_SIZE)
    context = {
        "board": board,
        "table": table,
        "own_page": page_of(table.own_row, entries, PAGE_SIZE),
        "has_pauses": has_pauses,
        "unpaused": unpaused,
        "has_replays": board.has_replays(viewer, now),
        "tracks": catalog.daily_tracks().values(),
        "periods": _periods(board),
    }
    return render(request, "leaderboards/board.html", context)


def _periods(board: Board) -> list[dict[str, Any]]:
    today = clock.today()
    kinds = [
        ("day", today.isoformat(), _("Day")),
        ("week", week_of(today), _("Week")),
        (PeriodTotal.ALL_TIME, PeriodTotal.ALL_TIME, _("All time")),
        (PeriodTotal.STREAKS, PeriodTotal.STREAKS, _("Streaks")),
    ]
    return [
        {"period": period, "title": title, "is_current": kind == board.kind}
        for kind, period, title in kinds
    ]


@require_safe
@never_cache
def ghosts(request: HttpRequest, daily: int) -> JsonResponse:
    found = get_object_or_404(Daily, pk=daily, date__lte=clock.today())
    chosen, of_circles = ghosts_for(found, friends_of(current_player(request)))
    return JsonResponse({"ghosts": chosen, "of_circles": of_circles})


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer = current_player(request)
    attempt = get_object_or_404(Attempt.objects.select_related("puzzle", "player"), pk=attempt_id)
    entry = entry_to_replay(attempt, viewer)
    if entry is None:
        raise Http404
    score = entry if isinstance(entry, Score) else None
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
