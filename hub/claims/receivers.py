"""What signing up or in does about the browser's guest."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in, user_signed_up
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse

from hub import clock
from hub.accounts.guests import current_guest
from hub.accounts.models import Player
from hub.accounts.preferences import inherit_preferences
from hub.claims import actions, queries
from hub.races.merging import hand_over_unused_seat
from hub.races.models import Room


@receiver(user_signed_up)
def after_signing_up(request: HttpRequest, user: Player, **_: Any) -> None:
    """The form has said that the guest's results come too, but a miss needs asking about."""
    user.date_joined = clock.now()  # It is compared with attempts' times, so by the same clock.
    user.save(update_fields=["date_joined"])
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
    is_a_room = match.url_name == "room"
    return Room.objects.filter(code=match.kwargs["code"].upper()).first() if is_a_room else None
