"""What pages say about the browser's guest: `{% load claims %}`."""

from django import template
from django.http import HttpRequest

from hub import clock
from hub.accounts.guests import current_guest, guest_in_cookie
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode
from hub.attempts.second_tries import has_seen
from hub.claims import actions, queries
from hub.dailies.models import Daily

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
def would_be_second_try(context: template.Context) -> bool:
    """For the page's `daily`, or else for today's in the page's `room`."""
    request, daily, room = context["request"], context.get("daily"), context.get("room")
    if not request.user.is_authenticated or (guest := guest_in_cookie(request)) is None:
        return False
    if not daily and room:
        daily = Daily.objects.filter(track=room.track, date=clock.today()).first()
    if not daily or daily.voided_at or not has_seen(guest, daily.puzzle_id):
        return False
    own = Attempt.objects.filter(player=request.user, puzzle=daily.puzzle_id, mode=Mode.DAILY)
    return all(each.is_open and each.ranked for each in own)
