from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.allowances import RateLimited
from hub.accounts.guests import current_player, ensure_player
from hub.attempts.models import Mode
from hub.attempts.pages import play_context, ticket
from hub.dailies import calendar
from hub.dailies.lineup import all_go_live, daily_on
from hub.dailies.overview import overview
from hub.dailies.starting import DailyOver, begin, find_attempt


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    player = current_player(request)
    cards = overview(player, now)
    empty = [card.track.key for card in cards.today if not card.daily]
    if empty and all_go_live(now, empty):
        cards = overview(player, now)  # An empty day has taken a later one's puzzle.
    context = {
        "overview": cards,
        "now": now,
        "turnover": calendar.turnover_after(now.date()),
    }
    return render(request, "dailies/home.html", context)


@require_safe
@never_cache
def daily_page(request: HttpRequest, track: str, day: date | None = None) -> HttpResponse:
    now = clock.now()
    day = day or now.date()
    if day > now.date():
        raise Http404
    daily = daily_on(track, day, now)
    if daily is None:
        if day < now.date():
            raise Http404
        if "waiting" in request.GET:  # The page's own poll, for which a 503 would be logged.
            return HttpResponse(status=202)
        context = {"track": catalog.daily_tracks()[track]}
        return render(request, "dailies/not_ready.html", context, status=503)
    player = current_player(request)
    attempt = find_attempt(player, daily, now)
    if attempt is None and day < now.date():
        return render(
            request, "dailies/over.html", {"daily": daily, "is_closed": now >= daily.closes_at}
        )
    page = play_context(request, daily.game_track, Mode.DAILY, attempt) | {
        "daily": daily,
        "now": now,
        "was_previewed": player and player.sightings.of(daily.puzzle).exists(),
    }
    if attempt is None or attempt.is_open:
        page["play_setup"]["closes_in_ms"] = (daily.closes_at - now) // clock.MILLISECOND
    return render(request, "dailies/daily.html", page)


@require_POST
def start(request: HttpRequest, track: str, day: date) -> JsonResponse:
    now = clock.now()
    daily = daily_on(track, day, now)
    if daily is None:
        raise Http404
    try:
        player = ensure_player(request) if day == now.date() else current_player(request)
        if player is None:
            raise DailyOver
        relaxed = request.GET.get("relaxed") == "1"
        return JsonResponse(ticket(begin(player, daily, now, relaxed=relaxed)))
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    except DailyOver:
        over = {"error": _("That day is over. A new Daily is ready."), "next": daily.latest_url}
        return JsonResponse(over, status=410)
