"""Addresses that speak of the server itself."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFailure
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.dailies.stocking import gaps


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Answer 200 when today can be played, and otherwise 503 with the reason."""
    try:
        problems = [f"no Daily for {track.key} on {day}" for day, track in gaps([clock.today()])]
    except DatabaseFailure:
        problems = ["the database cannot be reached"]
    return JsonResponse({"ok": not problems, "problems": problems}, status=503 if problems else 200)


@login_not_required
@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Tell a page that has lost its socket whether another would open."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseFailure:
        return HttpResponse(status=503)
    return HttpResponse(status=204)


@require_safe
@never_cache
def server_time(request: HttpRequest) -> JsonResponse:
    """Tell a page that has been asleep what time it is, since its device cannot be trusted to."""
    return JsonResponse({"now": clock.now()})
