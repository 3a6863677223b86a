"""What pages say about the browser's guest: `{% load claims %}`."""

from django import template
from django.http import HttpRequest

from hub import catalog, clock
from hub.accounts.guests import current_guest, guest_in_cookie
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.attempts.queries import has_seen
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
def second_tries(context: template.Context) -> list[str]:
    """The titles of the page's Dailies that the account would play unranked on this browser."""
    request, daily = context["request"], context.get("daily")
    if (guest := guest_in_cookie(request)) is None:
        return []
    # A room's host can choose another Daily while its page is open.
    in_rooms = Daily.objects.filter(date=clock.today(), track__in=catalog.race_tracks())
    dailies = [daily] if daily else in_rooms.filter(track__in=catalog.daily_tracks())
    own = Attempt.objects.filter(player=request.user, mode=Mode.DAILY)
    settled = own.exclude(outcome=Outcome.OPEN, ranked=True)
    return [
        each.game_track.title
        for each in dailies
        if not each.voided_at
        and has_seen(guest, each.puzzle_id)
        and not settled.filter(puzzle=each.puzzle_id).exists()
    ]
