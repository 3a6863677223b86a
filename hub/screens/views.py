"""A room's big screen, and the winner's replay that it fetches after each race."""

from math import ceil

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog, clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.live.messages import Refusal
from hub.races.invitation import RoomLink
from hub.races.models import Room
from hub.races.queries import find_room
from hub.races.state import load
from hub.screens.queries import admit
from leaderboards.views.replays import playback

MOST_FRAMES = 100
"""The screen draws no more in the ten seconds that it gives a replay."""
CACHE_SECONDS = 600


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    room = _room(code)
    try:
        admit(room, current_player(request))
    except Refusal as refusal:
        status = 403 if refusal.error.code == "forbidden" else 200
        return render(request, "screens/shut.html", {"reason": str(refusal)}, status=status)
    invitation = RoomLink.to(room, request)
    context = {
        "room": room,
        "invitation": invitation,
        "address": invitation.link.partition("//")[2].removesuffix(f"/{room.code}/"),
        "titles": {key: str(track.title) for key, track in catalog.race_tracks().items()},
    }
    return render(request, "screens/screen.html", context)


@require_safe
@never_cache
def winners_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """The only way in which a board reaches a screen."""
    room, now = _room(code), clock.now()
    try:
        admit(room, current_player(request))
    except Refusal:
        raise Http404 from None
    state = load(room.pk, now)
    lane = state and state.lane_to_replay(number, now)
    runs = Attempt.objects.filter(player__is_active=True, removed_at=None).select_related("puzzle")
    run = runs.filter(lane=lane).first() if lane else None
    if run is None:
        raise Http404
    key = f"screen-replay:{run.token}:{run.log_length}"
    return HttpResponse(cache.get_or_set(key, lambda: _replay_of(run), CACHE_SECONDS))


def _room(code: str) -> Room:
    room = find_room(code)
    if room is None:
        raise Http404
    return room


def _replay_of(run: Attempt) -> str:
    context = playback(run)
    *earlier, last = frames = context["replay"]["frames"]
    context["replay"]["frames"] = [*earlier[:: ceil(len(frames) / MOST_FRAMES)], last]
    return render_to_string("screens/replay.html", context)
