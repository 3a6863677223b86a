from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.dailies.models import Daily
from hub.protocol import Ranking
from leaderboards.boards import Board, best_runs_board, day_board, find_board
from leaderboards.models import Standing
from leaderboards.rankings import page_of, table_of
from leaderboards.standings import week_of

PAGE_SIZE = 25


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    now, viewer = clock.now(), current_player(request)
    runs = [x for x in catalog.free_tracks().values() if x.track.ranking is Ranking.SCORE]
    boards = [*todays_boards(now), *map(best_runs_board, runs)]
    cards = [(x, table_of(x.entries, viewer), x.has_replays(viewer, now)) for x in boards]
    context = {"now": now, "cards": cards}
    return render(request, "leaderboards/overview.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest, key: str, period: str) -> HttpResponse:
    now, viewer = clock.now(), current_player(request)
    board = find_board(key, period, now)
    has_pauses = board.kind == "day" and board.track.track.ranking is Ranking.TIME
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


def todays_boards(now: datetime) -> list[Board]:
    dailies = {daily.track: daily for daily in Daily.objects.filter(date=now.date())}
    tracks = catalog.daily_tracks().values()
    return [day_board(track, now.date(), dailies.get(track.key), now) for track in tracks]


def _periods(board: Board) -> list[dict[str, Any]]:
    today = clock.today()
    kinds = [
        ("day", today.isoformat(), _("Day")),
        ("week", week_of(today), _("Week")),
        (Standing.ALL_TIME, Standing.ALL_TIME, _("All time")),
        (Standing.STREAKS, Standing.STREAKS, _("Streaks")),
    ]
    return [
        {"period": period, "title": title, "is_current": kind == board.kind}
        for kind, period, title in kinds
    ]
