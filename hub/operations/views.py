from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from hub.operations.prometheus import SiteCollector


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    try:
        if _bears_the_token(request) or _is_staff(request):
            text = generate_latest(SiteCollector())
            return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
    except DatabaseFailure:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse(
        "Send FIRESIDE_METRICS_TOKEN as a bearer token, or sign in as staff.\n",
        "text/plain",
        status=401,
        headers={"WWW-Authenticate": "Bearer"},
    )


def _bears_the_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    wanted = settings.FIRESIDE_METRICS_TOKEN
    return bool(wanted) and scheme.lower() == "bearer" and constant_time_compare(token, wanted)


def _is_staff(request: HttpRequest) -> bool:
    return request.user.is_staff and request.user.has_perm("desk.view_health")
