from typing import Any

from django import template

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.challenges import queries

register = template.Library()
register.filter("challenge_address", queries.address_of)


@register.inclusion_tag("challenges/button.html")
def challenge_button(run: Attempt | None) -> dict[str, Any]:
    """For the run's own player only, since the link is theirs to give out."""
    return {"challenge": run and queries.challenge_of(run, clock.now())}


@register.inclusion_tag("challenges/recent.html", takes_context=True)
def recent_challenges(context: template.Context) -> dict[str, Any]:
    player = current_player(context["request"])
    return {"player": player, "answers": queries.recent_answers(player) if player else []}
