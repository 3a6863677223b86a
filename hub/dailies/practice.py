"""Playing a Daily that one may already know. It touches no rank or streak."""

from dataclasses import replace
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.allowances import RateLimited
from hub.accounts.guests import current_player, ensure_player
from hub.accounts.rate_limits import new_boards
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.pages import named_attempt, play_context, ticket
from hub.attempts.rehearsing import rehearse
from hub.dailies.models import Daily
from hub.dailies.secrecy import may_know


@require_safe
@never_cache
def page(request: HttpRequest, track: str, day: date) -> HttpResponse:
    daily = _practicable(request, track, day)
    practice = Attempt.objects.filter(mode=Mode.PRACTICE, puzzle=daily.puzzle_id)
    mine = practice.filter(player=current_player(request))
    attempt = named_attempt(mine, request.GET.get("attempt", "")).first()
    attempt = attempt or mine.filter(outcome=Outcome.OPEN).first()
    # To the board, practice is free play: it has hints and no limit.
    context = play_context(request, _as_free_play(daily), Mode.FREE, attempt) | {"daily": daily}
    return render(request, "dailies/practice.html", context)


@require_POST
def start(request: HttpRequest, track: str, day: date) -> JsonResponse:
    daily = _practicable(request, track, day)
    try:
        player = ensure_player(request)
        new_boards(request).spend()
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    attempt = rehearse(player, daily.puzzle, Mode.PRACTICE, _as_free_play(daily).track)
    return JsonResponse(ticket(attempt))


def _practicable(request: HttpRequest, track: str, day: date) -> Daily:
    daily = get_object_or_404(Daily, track=track, date=day)
    if not may_know(current_player(request), daily, clock.now()):
        raise Http404
    return daily


def _as_free_play(daily: Daily) -> catalog.GameTrack:
    track = daily.game_track
    free = catalog.free_tracks().get(track.key, track)
    return replace(free, track=replace(free.track, time_limit=None))
