"""Closed Dailies, and practice on them, which touches no rank or streak."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player, ensure_player
from hub.accounts.models import Player
from hub.accounts.rate_limits import RateLimited
from hub.attempts.answers import may_see_answer
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.pages import play_context, ticket
from hub.dailies.calendar import add_months, latest_closed_day
from hub.dailies.models import Daily
from hub.dailies.starting import find_attempt


def may_know(player: Player | None, daily: Daily, now: datetime) -> bool:
    """Whether a Daily holds no more secrets from this player."""
    if now >= daily.closes_at:
        return True
    attempt = find_attempt(player, daily, now)
    return attempt is not None and may_see_answer(attempt, now)


@require_safe
@never_cache
def month(request: HttpRequest, first: date | None = None) -> HttpResponse:
    last_day, tracks = latest_closed_day(clock.now()), catalog.daily_tracks()
    first = first or add_months(last_day, 0)
    closed = Daily.objects.filter(date__lte=last_day, track__in=tracks)
    dailies = list(closed.filter(date__gte=first, date__lt=add_months(first, 1)).order_by("-date"))
    player, puzzles = current_player(request), [daily.puzzle_id for daily in dailies]
    wins = Attempt.objects.filter(player=player, puzzle__in=puzzles, outcome=Outcome.WON)
    solved = set(wins.values_list("puzzle", flat=True))
    days = defaultdict(list)
    for daily in sorted(dailies, key=lambda daily: list(tracks).index(daily.track)):
        days[daily.date].append((daily, daily.puzzle_id in solved))
    earlier = closed.filter(date__lt=first).order_by("date").last()
    later = closed.filter(date__gte=add_months(first, 1)).order_by("date").first()
    context = {
        "first": first,
        "days": sorted(days.items(), reverse=True),
        "earlier": earlier and earlier.date,
        "later": later and later.date,
    }
    return render(request, "dailies/archive.html", context)


@require_safe
@never_cache
def practice(request: HttpRequest, track: str, day: date) -> HttpResponse:
    daily = _practicable(request, track, day)
    going = Attempt.objects.filter(mode=Mode.PRACTICE, puzzle=daily.puzzle_id, outcome=Outcome.OPEN)
    attempt = going.filter(player=current_player(request)).first()
    # To the board, practice is free play: it has hints and no limit.
    context = play_context(request, _as_free_play(daily), Mode.FREE, attempt) | {"daily": daily}
    return render(request, "dailies/practice.html", context)


@require_POST
def start(request: HttpRequest, track: str, day: date) -> JsonResponse:
    daily = _practicable(request, track, day)
    try:
        player = ensure_player(request)
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    mine = {"player": player, "puzzle": daily.puzzle, "mode": Mode.PRACTICE}
    with transaction.atomic():
        Attempt.objects.filter(**mine).exclude(outcome=Outcome.OPEN).delete()  # To go again.
        terms = {"ranked": False, "hints_allowed": _as_free_play(daily).track.options.hints}
        attempt, _ = Attempt.objects.get_or_create(terms, **mine)
    return JsonResponse(ticket(attempt))


def _practicable(request: HttpRequest, track: str, day: date) -> Daily:
    daily = get_object_or_404(Daily, track=track, date=day)
    if not may_know(current_player(request), daily, clock.now()):
        raise Http404
    return daily


def _as_free_play(daily: Daily) -> catalog.GameTrack:
    track = daily.game_track
    unlimited = catalog.GameTrack(track.game, replace(track.track, time_limit=None))
    return catalog.free_tracks().get(track.key, unlimited)
