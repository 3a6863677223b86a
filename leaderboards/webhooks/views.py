from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from hub import clock
from hub.accounts.guests import account_of
from hub.accounts.rate_limits import RateLimited, chat_messages
from hub.http import form_page, posted, public_url
from leaderboards.circles.views import organised_circle
from leaderboards.feed import socket_path
from leaderboards.webhooks import actions
from leaderboards.webhooks.forms import EVERY_EVENT, EventsForm, WebhookForm
from leaderboards.webhooks.models import MOST_WEBHOOKS, Delivery, Webhook
from leaderboards.webhooks.rendering import render_log


@sensitive_post_parameters("address")
@login_required
@never_cache
@form_page
def chat(request: HttpRequest, token: str) -> HttpResponse:
    circle = organised_circle(request, token)
    webhook = Webhook(circle=circle, site_url=public_url(request, "/").removesuffix("/"))
    form = WebhookForm(posted(request), instance=webhook, initial={"events": EVERY_EVENT})
    if form.is_valid():
        try:
            actions.add(webhook)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("Added. Send a test to see that it works."))
            return redirect("circle_chat", token)
    webhooks = [
        (each, EventsForm(initial={"events": each.events}, auto_id=f"webhook{each.pk}_%s"))
        for each in circle.webhooks.all()
    ]
    context = {
        "circle": circle,
        "form": form if form.is_bound or len(webhooks) < MOST_WEBHOOKS else None,
        "webhooks": webhooks,
        "log": mark_safe(render_log(circle)),
        "socket": socket_path([], clock.now(), circle=token, panels=["deliveries"]),
    }
    return render(request, "webhooks/chat.html", context)


@login_required
@require_POST
def change(request: HttpRequest, token: str, webhook_id: int) -> HttpResponse:
    webhook, form = _own_webhook(request, token, webhook_id), EventsForm(request.POST)
    if form.is_valid():
        actions.choose_events(webhook, form.cleaned_data["events"])
        messages.success(request, _("Saved."))
    else:
        messages.error(request, str(form.errors["events"][0]))
    return redirect("circle_chat", token)


@login_required
@require_POST
def remove(request: HttpRequest, token: str, webhook_id: int) -> HttpResponse:
    actions.remove(_own_webhook(request, token, webhook_id))
    return redirect("circle_chat", token)


@login_required
@require_POST
def test(request: HttpRequest, token: str, webhook_id: int) -> HttpResponse:
    webhook, form = _own_webhook(request, token, webhook_id), EventsForm(request.POST)
    if form.is_valid():  # The button shares its form with Save, so new ticks would be lost.
        actions.choose_events(webhook, form.cleaned_data["events"])
    return _send(request, token, partial(actions.send_test, webhook, clock.now()))


@login_required
@require_POST
def resend(request: HttpRequest, token: str, delivery_id: int) -> HttpResponse:
    circle = organised_circle(request, token)
    delivery = get_object_or_404(Delivery, webhook__circle=circle, pk=delivery_id)
    return _send(request, token, partial(actions.send_again, delivery, clock.now()))


def _send(request: HttpRequest, token: str, queue: Callable[[], None]) -> HttpResponse:
    try:
        chat_messages(account_of(request)).spend()
    except RateLimited as error:
        messages.error(request, str(error))
        return redirect("circle_chat", token)
    queue()
    return redirect(reverse("circle_chat", args=[token], fragment="log"))


def _own_webhook(request: HttpRequest, token: str, webhook_id: int) -> Webhook:
    return get_object_or_404(organised_circle(request, token).webhooks, pk=webhook_id)
