"""A circle's race nights. Each has a room of its own, and only these count in its seasons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import account_of
from hub.accounts.rate_limits import RateLimited, new_rooms
from hub.http import form_page, posted
from hub.live.messages import Refusal
from hub.nights.actions.plans import cancel
from hub.nights.forms import NightForm
from hub.nights.models import Night
from hub.nights.views import show_night
from leaderboards.circles import actions, queries
from leaderboards.circles.models import Circle
from leaderboards.circles.views import organised_circle


@login_required
@never_cache
@form_page
def plan(request: HttpRequest, token: str, night_id: int | None = None) -> HttpResponse:
    circle, now = organised_circle(request, token), clock.now()
    night = None if night_id is None else _night_of(circle, night_id)
    if night and (night.began_at or night.cancelled_at):
        messages.error(request, _("This race night can no longer be changed."))
        return redirect("circle_night", token, night.pk)
    form = NightForm(posted(request), night, now)
    try:
        if night and "cancel" in request.POST:
            cancel(night, now)
            return redirect(circle)
        if form.is_valid():
            if night is None:
                new_rooms(request).spend()
            actions.plan_night(circle, account_of(request), form.plan, now, night)
            return redirect(circle)
    except (Refusal, RateLimited) as error:
        messages.error(request, str(error))
    context = {"circle": circle, "form": form, "night": night}
    return render(request, "circles/plan_night.html", context)


@login_required
@require_safe
@never_cache
def night_page(request: HttpRequest, token: str, night_id: int) -> HttpResponseBase:
    circle = _own_circle(request, token)
    more = {"circle": circle, "is_organiser": circle.is_organiser(account_of(request))}
    return show_night(request, _night_of(circle, night_id), "circles/night.html", **more)


@login_required
@require_safe
@never_cache
def past_nights(request: HttpRequest, token: str) -> HttpResponse:
    circle = _own_circle(request, token)
    nights = queries.nights_of(circle).exclude(ended_at=None).order_by("-began_at")
    page = Paginator(nights, 50).get_page(request.GET.get("page"))
    return render(request, "circles/past_nights.html", {"circle": circle, "page": page})


def _own_circle(request: HttpRequest, token: str) -> Circle:
    circle = queries.circle_of(account_of(request), token)
    if circle is None:
        raise Http404
    return circle


def _night_of(circle: Circle, night_id: int) -> Night:
    return get_object_or_404(queries.nights_of(circle), pk=night_id)
