from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import catalog
from hub.accounts.guests import current_player
from hub.ratings.scale import CEILING, SETTLED_AFTER
from hub.spreadsheets import wants_csv
from leaderboards.queries.ladders import ladder_of
from leaderboards.queries.tables import page_number
from leaderboards.spreadsheets import ladder_sheet


@require_safe
@never_cache
def ladder(request: HttpRequest, key: str) -> HttpResponseBase:
    track, viewer = catalog.race_tracks()[key], current_player(request)
    if wants_csv(request):
        return ladder_sheet(request, track)
    context = {
        "track": track,
        "tracks": catalog.race_tracks().values(),
        "viewer": viewer,
        "ladder": ladder_of(track, viewer, page_number(request.GET.get("page", ""))),
        "settled_after": SETTLED_AFTER,
        "ceiling": CEILING,
    }
    return render(request, "ratings/ladder.html", context)
