"""The pages of rooms, and the parts that a room's page fetches as a race begins and ends."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player, ensure_player
from hub.accounts.models import Player
from hub.accounts.rate_limits import RateLimited, new_rooms
from hub.attempts.models import Outcome
from hub.attempts.views import play_context
from hub.clock import MILLISECOND
from hub.http import Priority, priority
from hub.live.messages import Refusal
from hub.races.actions import seats
from hub.races.actions.quick import quick_match
from hub.races.actions.seats import clean_name
from hub.races.chart import chart
from hub.races.invitation import RoomLink, codes_in
from hub.races.models import Race, RaceKind, Room, Seat, SeatStatus
from hub.races.queries import (
    daily_track_for,
    find_room,
    latest_races,
    public_rooms,
    race_and_seat,
    results_digest,
    rooms_of,
    tally,
    usual_name,
)
from hub.races.rating_report import rating_report
from hub.races.results import (
    own_result,
    personal_best,
    recent_places,
    require_over,
    results_sheet,
    rows_of,
)
from hub.ratings.queries import ratings_of
from hub.spreadsheets import wants_csv


@require_safe
@never_cache
def races(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return _front_page(request)
    room = next(filter(None, map(find_room, codes_in(request.GET["code"]))), None)
    return redirect(room) if room else _unknown_code(request)


@priority(Priority.HIGH)
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return _enter_new_room(request, seats.create_room)


@priority(Priority.HIGH)
@require_POST
def quick(request: HttpRequest) -> HttpResponse:
    return _enter_new_room(request, quick_match)


@priority(Priority.HIGH)
@require_safe
@never_cache
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    room, player = find_room(code), current_player(request)
    if room is None:
        return _unknown_code(request)
    seat = room.seats.filter(player=player).first() if player else None
    is_seated = seat is not None and seat.status in Seat.TAKEN and not room.closed_at
    if seat and not is_seated and (match := _last_match(seat)):
        return render(request, "races/past_match.html", _match_context(match, seat))
    if room.closed_at:
        results = [results_of(race) for race in latest_races(room)] if seat else []
        context = {"room": room, "results": results}
        return render(request, "races/closed.html", context)
    if not is_seated:
        removed = seat and seat.status == SeatStatus.REMOVED
        return _door(
            request, room, _("The host has removed you from this room.") if removed else ""
        )
    if not room.is_hosted:
        return render(request, "races/hostless_room.html", {"room": room, "seat": seat})
    tracks = [(track, daily_track_for(track)) for track in catalog.race_tracks().values()]
    invitation = RoomLink.to(room, request)
    page = {"room": room, "seat": seat, "tracks": tracks, "invitation": invitation}
    return render(request, "races/hosted_room.html", page)


def _last_match(seat: Seat) -> Race | None:
    """The seat's latest quick match or challenge."""
    races = Race.objects.filter(lanes__seat=seat).exclude(kind=RaceKind.ROOM)
    return races.order_by("number").last()


@priority(Priority.HIGH)
@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code)
    if room is None:
        return _unknown_code(request)
    try:
        name = clean_name(request.POST.get("name", ""))
        seats.join(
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


def _status_of(error: Exception) -> int:
    return 429 if isinstance(error, RateLimited) else 400


def _unknown_code(request: HttpRequest) -> HttpResponse:
    return _front_page(request, _("No room has that code. Check it, or ask for a new link."), 404)


def _front_page(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    now, player = clock.now(), current_player(request)
    tracks, ratings = catalog.race_tracks(), ratings_of(player)
    own_rooms = rooms_of(player)
    context = {
        "problem": problem,
        "name": request.POST.get("name", usual_name(player)),
        "chosen_track": request.POST.get("track"),
        "tracks": tracks.values(),
        "rated_tracks": [(track, ratings.get(key)) for key, track in tracks.items()],
        "public_rooms": [(room, room.is_between_races(now)) for room in public_rooms(now)],
        "own_rooms": [room for room in own_rooms if room.is_hosted],
        "unfinished": next(
            (x for x in own_rooms if not (x.is_hosted or x.is_between_races(now))), None
        ),
    }
    return render(request, "races/races.html", context, status=status)


def _door(request: HttpRequest, room: Room, problem: str, status: int = 200) -> HttpResponse:
    context = {
        "room": room,
        "problem": problem,
        "name": request.POST.get("name", usual_name(current_player(request))),
        "people": room.taken_seats().count(),
        "is_racing": not room.is_between_races(clock.now()),
        "now": clock.now(),  # For a race night's countdown.
    }
    return render(request, "races/door.html", context, status=status)


CACHE_SECONDS = 60


@priority(Priority.HIGH)
@require_safe
@never_cache
def race_table(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """A racer's table or, for anyone else, the stand. Neither holds the board."""
    race, seat = race_and_seat(current_player(request), code, number)
    lane = race.lanes.exclude(outcome=Outcome.ABANDONED).filter(seat=seat).first()
    attempt = lane.attempt if lane else None
    context = play_context(request, race.game_track, race.mode, attempt)
    if race.daily_id and lane and lane.is_open:
        # The attempt's own clock can stop, but the room's runs on.
        context["play_setup"]["ends_in_ms"] = max(0, (race.ends_at - clock.now()) // MILLISECOND)
    context |= {"race": race, "is_newcomer": False}
    return render(request, "races/table.html" if attempt else "races/stand.html", context)


@require_safe
@never_cache
def race_results(request: HttpRequest, code: str, number: int) -> HttpResponseBase:
    race, seat = race_and_seat(current_player(request), code, number)
    now = clock.now()
    require_over(race, now)
    if wants_csv(request):
        return results_sheet(request, race, now)
    if race.kind != RaceKind.ROOM:
        html = render_to_string("races/match_results.html", _match_context(race, seat), request)
        return HttpResponse(html + _board_frames(race))
    # Everyone in the room asks at the same moment, while the first are already pressing Rematch.
    key = f"race-results:{race.pk}:{race.room.code}:{results_digest(race)}"
    table = cache.get_or_set(key, lambda: results_of(race), CACHE_SECONDS)
    frames = cache.get_or_set(f"{key}:boards", lambda: _board_frames(race), CACHE_SECONDS)
    return HttpResponse(f"{table}{_own_run(request, race, seat)}{frames}")


@require_safe
@never_cache
def own_race_result(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """For one who is out of a race that others are still in."""
    race, seat = race_and_seat(current_player(request), code, number)
    if race.lanes.filter(seat=seat, outcome=Outcome.OPEN).exists():
        raise Http404
    if race.kind == RaceKind.ROOM:
        return HttpResponse(_own_run(request, race, seat))
    return render(request, "races/own_result.html", _match_context(race, seat))


def results_of(race: Race) -> SafeString:
    """A room's race, as everyone in the room sees it."""
    rows = rows_of(race, clock.now())
    context = {
        "race": race,
        "anyone_finished": any(row.run.outcome in (Outcome.WON, Outcome.LOST) for row in rows),
        "rows": rows,
        "winners": [row.name for row in rows if row.place == 1],
        "chart": chart(race, rows),
        "tally": tally(race.room, up_to=race.number),
    }
    return mark_safe(render_to_string("races/results.html", context))


def _own_run(request: HttpRequest, race: Race, seat: Seat) -> str:
    lanes = race.lanes.select_related("attempt__player", "attempt__puzzle")
    context = {"race": race, "lane": lanes.filter(seat=seat).first()}
    return render_to_string("races/own_run.html", context, request)


def _match_context(race: Race, seat: Seat) -> dict[str, Any]:
    """A quick match or a challenge, as one player sees it."""
    now = clock.now()
    rows = rows_of(race, now)
    own = next((row for row in rows if row.lane and row.lane.seat_id == seat.pk), None)
    lane, is_over = own and own.lane, now >= race.ends_at
    is_solver = lane and lane.outcome == Outcome.WON and race.game_track.by_time
    return {
        "race": race,
        "rows": rows,
        "lane": lane,
        "own": own_result(race, rows, own),
        "report": lane and rating_report(lane),
        "recent": recent_places(lane, now) if lane and race.is_rated else [],
        "best": personal_best(lane) if lane and race.is_rated else "",
        "chart": chart(race, rows) if is_over else None,
        "are_boards_withheld": race.puzzle.is_secret(now) and not is_solver,
    }


def _board_frames(race: Race) -> SafeString:
    """Where the page draws the final boards. They come by the socket, if they may be seen."""
    game = race.game_track.game
    context = {
        "race": race,
        "game": game,
        "game_styles": static(f"{game.slug}/board.css"),
        "game_script": static(f"{game.slug}/board.js"),
    }
    return mark_safe(render_to_string("races/final_boards.html", context))
