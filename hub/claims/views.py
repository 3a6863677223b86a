"""The page that asks whose a guest's results were, and how signing up or in leads there."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in, user_signed_up
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hub import clock
from hub.accounts.actions import inherit_preferences
from hub.accounts.guests import account_of, current_guest
from hub.accounts.models import Player
from hub.attempts.actions import end_closed_attempts
from hub.claims import actions, queries
from hub.claims.merge import hand_over_unused_seat
from hub.http import form_page
from hub.races.models import Room
from hub.races.queries import find_room


@login_required
@never_cache
@form_page
def claim_guest(request: HttpRequest) -> HttpResponse:
    account, guest = account_of(request), current_guest(request)
    going_to = get_next_redirect_url(request) or reverse("home")
    if guest is None or not queries.played(guest).exists():
        return redirect(going_to)  # It was answered in another tab, or before going back.
    match request.POST.get("answer"):
        case "yes":
            ticked = request.POST.getlist("daily")
            others = [each for each in queries.latest_dailies(guest) if str(each.pk) not in ticked]
            actions.claim(request, guest, account, but_for=others)
            some = _("What you ticked is now yours. The rest stays with this browser’s guest.")
            messages.success(request, some if others else _("What you played here is now yours."))
        case "no":
            actions.decline(request, guest)
            messages.info(request, _("The guest’s results stay here for when you sign out."))
        case _:
            end_closed_attempts(clock.now(), player=guest)
            context = {"history": queries.guest_history(guest, account), "next": going_to}
            return render(request, "claims/question.html", context)
    return redirect(going_to)


@receiver(user_signed_up)
def after_signing_up(request: HttpRequest, user: Player, **_: Any) -> None:
    """The form has said that the guest's results come too, but a miss needs asking about."""
    guest = current_guest(request)
    if guest and "someone_else_played" in request.POST:
        actions.decline(request, guest)
        return
    inherit_preferences(request, user, guest)
    if guest and not queries.may_hold_a_miss(guest):
        actions.claim(request, guest, user)


@receiver(user_logged_in)
def after_signing_in(request: HttpRequest, response: HttpResponse, user: Player, **_: Any) -> None:
    guest, going_to = current_guest(request), response["Location"]
    if guest is None:
        return
    if not queries.played(guest).exists():
        actions.claim(request, guest, user)
        return
    if room := _room_at(going_to):
        hand_over_unused_seat(room.pk, guest, user, clock.now())
    if not actions.has_declined(request, guest):
        response["Location"] = reverse("claim_guest", query={"next": going_to})


def _room_at(address: str) -> Room | None:
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    return find_room(match.kwargs["code"]) if match.url_name == "room" else None
