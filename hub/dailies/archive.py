"""The closed Dailies, a month to a page."""

from collections import defaultdict
from datetime import date

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.dailies.calendar import add_months, latest_closed_day
from hub.dailies.models import Daily


@require_safe
@never_cache
def month(request: HttpRequest, first: date | None = None) -> HttpResponse:
    last_day, tracks = latest_closed_day(clock.now()), catalog.daily_tracks()
    first = first or add_months(last_day, 0)
    closed = Daily.objects.filter(date__lte=last_day, track__in=tracks)
    in_month = closed.filter(date__gte=first, date__lt=add_months(first, 1))
    dailies = list(in_month.annotate(credit=F("puzzle__credit")).order_by("-date"))
    player, puzzles = current_player(request), [daily.puzzle_id for daily in dailies]
    wins = Attempt.objects.filter(player=player, puzzle__in=puzzles, outcome=Outcome.WON)
    wins = wins.exclude(mode=Mode.PLAYTEST)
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
