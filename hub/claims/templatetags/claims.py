"""What pages say about the browser's guest: `{% load claims %}`."""

from django import template
from django.http import HttpRequest

from hub import clock
from hub.accounts.guests import current_guest, guest_in_cookie
from hub.accounts.models import Player
from hub.claims import actions, queries

register = template.Library()


@register.simple_tag
def guest_with_history(request: HttpRequest) -> Player | None:
    guest = current_guest(request)
    return guest if guest and queries.played(guest).exists() else None


@register.simple_tag
def is_unanswered(request: HttpRequest) -> bool:
    guest = guest_with_history(request) if request.user.is_authenticated else None
    return guest is not None and not actions.has_declined(request, guest)


@register.simple_tag
def has_rank_to_lose(request: HttpRequest) -> bool:
    """Whether the guest has a Daily of today's that would be ranked in a new account."""
    guest = current_guest(request)
    today = {"ranked": True, "puzzle__daily__date": clock.today()}
    return guest is not None and queries.dailies_played(guest).filter(**today).exists()


@register.simple_tag(takes_context=True)
def second_tries(context: template.Context) -> list[str]:
    """The titles of the page's Dailies that the account would play unranked on this browser."""
    request, daily = context["request"], context.get("daily")
    if (guest := guest_in_cookie(request)) is None:
        return []
    return [each.game_track.title for each in queries.spoiled(request.user, guest, daily)]
