from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.allowances import RateLimited
from hub.accounts.guests import current_player, ensure_player
from hub.accounts.models import Player
from hub.accounts.rate_limits import new_rooms
from hub.live.messages import Refusal
from hub.races import seating
from hub.races.fragments import results_of
from hub.races.invitation import Invitation, codes_in
from hub.races.models import Room, Seat, SeatStatus
from hub.races.names import clean_name, usual_name
from hub.races.quick_match import quick_match
from hub.races.starting import daily_track_for

LIVELY = timedelta(seconds=20)
MOST_LISTED = 20


@require_safe
@never_cache
def races(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return _front_page(request)
    room = next(filter(None, map(_find, codes_in(request.GET["code"]))), None)
    return redirect(room) if room else _unknown_code(request)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return _enter_new_room(request, seating.create_room)


@require_POST
def quick(request: HttpRequest) -> HttpResponse:
    return _enter_new_room(request, quick_match)


@require_safe
@never_cache
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    room, player = _find(code), current_player(request)
    if room is None:
        return _unknown_code(request)
    seat = room.seats.filter(player=player).first() if player else None
    if room.closed_at:
        races = room.races.filter(track__in=catalog.race_tracks()).order_by("-number")
        results = [results_of(race) for race in races[:MOST_LISTED]] if seat else []
        context = {"room": room, "results": results}
        return render(request, "races/closed.html", context)
    if seat is None or seat.status not in Seat.TAKEN:
        removed = seat and seat.status == SeatStatus.REMOVED
        return _door(
            request, room, _("The host has removed you from this room.") if removed else ""
        )
    tracks = [(track, daily_track_for(track)) for track in catalog.race_tracks().values()]
    invitation = Invitation.to(room, request)
    page = {"room": room, "seat": seat, "tracks": tracks, "invitation": invitation}
    return render(request, "races/room.html", page)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = _find(code)
    if room is None:
        return _unknown_code(request)
    try:
        name = clean_name(request.POST.get("name", ""))
        seating.join(
            room.pk,
            ensure_player(request),
            name,
            clock.now(),
            watching="watch" in request.POST,
            shown_daily=request.POST.get("daily"),
        )
    except (Refusal, RateLimited) as error:
        return _door(request, room, str(error), _status_of(error))
    return redirect(room)


def _enter_new_room(
    request: HttpRequest, enter: Callable[[Player, str, str, datetime], Room]
) -> HttpResponse:
    track = request.POST.get("track", "")
    try:
        if track not in catalog.race_tracks():
            raise Refusal("bad_setting", _("There is no such game or level."))
        name = clean_name(request.POST.get("name", ""))
        new_rooms(request).spend()
        return redirect(enter(ensure_player(request), name, track, clock.now()))
    except (Refusal, RateLimited) as error:
        return _front_page(request, str(error), _status_of(error))


def _find(code: str) -> Room | None:
    return Room.objects.playable().filter(code=code.upper()).first()


def _status_of(error: Exception) -> int:
    return 429 if isinstance(error, RateLimited) else 400


def _unknown_code(request: HttpRequest) -> HttpResponse:
    return _front_page(request, _("No room has that code. Check it, or ask for a new link."), 404)


def _front_page(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    now, player = clock.now(), current_player(request)
    rooms = Room.objects.playable().filter(closed_at=None)
    public = (
        rooms.filter(is_public=True, seats__status=SeatStatus.HERE, seats__seen_at__gt=now - LIVELY)
        .annotate(people=Count("seats"))
        .select_related("race", "host")
        .order_by("-people", "-pk")[:MOST_LISTED]
    )
    own = rooms.filter(seats__player=player, seats__status__in=Seat.TAKEN)
    context = {
        "problem": problem,
        "name": request.POST.get("name", usual_name(player)),
        "chosen_track": request.POST.get("track"),
        "tracks": catalog.race_tracks().values(),
        "public_rooms": [(room, room.is_between_races(now)) for room in public],
        "own_rooms": own[:MOST_LISTED] if player else [],
    }
    return render(request, "races/races.html", context, status=status)


def _door(request: HttpRequest, room: Room, problem: str, status: int = 200) -> HttpResponse:
    context = {
        "room": room,
        "problem": problem,
        "name": request.POST.get("name", usual_name(current_player(request))),
        "people": room.taken_seats().count(),
        "is_racing": not room.is_between_races(clock.now()),
    }
    return render(request, "races/door.html", context, status=status)
