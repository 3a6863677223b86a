"""What a page says when it cannot be served."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _
from django.views import defaults

from hub.live.database import OUTAGES

RETRY_AFTER_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """The `handler500`, which unlike a middleware also sees what other middleware raises."""
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    response: HttpResponse
    if request.content_type == "application/json":
        error = _("Fireside cannot use its database just now. Try again in a moment.")
        response = JsonResponse({"error": error}, status=503)
    else:
        here = escape_leading_slashes(request.get_full_path())
        context = {"again": here if request.method == "GET" else reverse("home")}
        # Without the request, for which the context processors would ask the database.
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response
