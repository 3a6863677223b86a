"""Planning a night in a room, and its page and calendar file. The room's own page runs it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.http import form_page, posted, public_url
from hub.live.messages import Refusal
from hub.nights import queries
from hub.nights.actions import plans
from hub.nights.calendar import calendar_of
from hub.nights.forms import NightForm
from hub.nights.models import Night
from hub.races.queries import find_room
from hub.spreadsheets import spreadsheet, wants_csv


@never_cache
@form_page
def plan(request: HttpRequest, code: str) -> HttpResponse:
    room, player, now = find_room(code), current_player(request), clock.now()
    if room is None or room.is_quick or player is None:
        raise Http404
    seat = get_object_or_404(room.taken_seats(), player=player)
    night = queries.open_night(room)
    form = NightForm(posted(request), night, now)
    try:
        plans.require_changeable(room, seat, night)
        if "cancel" in request.POST:
            if night:
                plans.cancel(night, now, by=seat)
        elif form.is_valid():
            plans.plan_as_host(seat, form.plan, now)
        else:
            context = {"form": form, "night": night, "room": room}
            return render(request, "nights/plan.html", context)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(room)


@require_safe
@never_cache
def night_page(request: HttpRequest, code: str, night_id: int) -> HttpResponseBase:
    night = queries.night_for(current_player(request), code, night_id)
    if night is None:
        raise Http404
    return show_night(request, night, "nights/night.html")


def show_night(request: HttpRequest, night: Night, template: str, **more: Any) -> HttpResponseBase:
    standings, rounds = queries.table(night), list(night.rounds.all())
    rows = [(row, [row.by_round.get(x.number) for x in rounds]) for row in standings]
    if wants_csv(request):
        header = ["place", "name", "points", *(f"round_{x.number}" for x in rounds)]
        cells = ([row.place, row.name, row.points, *earned] for row, earned in rows)
        return spreadsheet(request, str(night), header, cells)
    player = current_player(request)
    context = {
        "night": night,
        "now": clock.now(),
        "rounds": rounds,
        "podium": queries.podium(standings) if night.ended_at else [],
        "rows": rows,
        "own_id": player.pk if player else 0,
    }
    return render(request, template, context | more)


@require_safe
@never_cache
def calendar(request: HttpRequest, code: str, night_id: int) -> HttpResponse:
    """For anyone with the room's code, since a calendar that subscribes to it has no cookie."""
    timed = Night.objects.select_related("room").exclude(starts_at=None)
    night = get_object_or_404(timed, room__code=code.upper(), pk=night_id)
    return HttpResponse(
        calendar_of(night, public_url(request, night.room.get_absolute_url())),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "race-night.ics")},
    )
