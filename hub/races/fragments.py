"""The parts that a room's page fetches as a race begins and as it ends."""

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Mode, Outcome
from hub.attempts.pages import play_context
from hub.clock import MILLISECOND
from hub.races.chart import chart
from hub.races.models import Race, Seat, SeatStatus
from hub.races.reading import catch_up
from hub.races.standings import placed, tally

CACHE_SECONDS = 60


@require_safe
@never_cache
def table(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """A racer's table or, for anyone else, the stand. Neither holds the board."""
    race, seat = _race_and_seat(request, code, number)
    lane = race.lanes.exclude(outcome=Outcome.ABANDONED).filter(seat=seat).first()
    attempt = lane.attempt if lane else None
    mode = Mode.DAILY if race.daily_id else Mode.RACE
    context = play_context(request, race.game_track, mode, attempt)
    if race.daily_id and lane and lane.is_open:
        # The attempt's own clock can stop, but the room's runs on.
        context["play_setup"]["ends_in_ms"] = max(0, (race.ends_at - clock.now()) // MILLISECOND)
    context |= {"race": race, "is_newcomer": False}
    return render(request, "races/table.html" if attempt else "races/stand.html", context)


@require_safe
@never_cache
def results(request: HttpRequest, code: str, number: int) -> HttpResponse:
    race, _ = _race_and_seat(request, code, number)
    now = clock.now()
    if now < race.ends_at:
        raise Http404
    if race.lanes.filter(outcome=Outcome.OPEN).exists():  # Time is up, and nobody has noticed yet.
        catch_up(race.room_id, now)
    # Everyone in the room asks at the same moment.
    key = f"race-results:{race.pk}:{race.room.code}:{race.room.version}"
    html = cache.get_or_set(key, lambda: results_of(race) + _board_frames(race), CACHE_SECONDS)
    return HttpResponse(html)


def results_of(race: Race) -> SafeString:
    places = placed(race, race.lanes.select_related("seat"))
    context = {
        "race": race,
        "anyone_finished": any(lane.outcome in (Outcome.WON, Outcome.LOST) for _, lane in places),
        "places": places,
        "winners": [lane.seat.name for place, lane in places if place == 1],
        "chart": chart(race, [lane for _, lane in places]),
        "tally": tally(race.room, up_to=race.number),
    }
    return mark_safe(render_to_string("races/results.html", context))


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


def _race_and_seat(request: HttpRequest, code: str, number: int) -> tuple[Race, Seat]:
    race = get_object_or_404(Race.objects.select_related("room"), room__code=code, number=number)
    seats = race.room.seats.exclude(status=SeatStatus.REMOVED).filter(player__isnull=False)
    return race, get_object_or_404(seats, player=current_player(request))
