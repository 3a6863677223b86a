"""Lets a template of any app link to a replay, or offer a review."""

from typing import Any

from django import template
from django.urls import reverse

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.attempts.queries import may_see_answer
from hub.protocol import Analysable
from leaderboards.queries.replays import may_replay

register = template.Library()


@register.simple_tag(takes_context=True)
def replay_url(context: template.Context, attempt: Attempt | None) -> str:
    """Empty if this request's player may not replay it."""
    if attempt and may_replay(attempt, current_player(context["request"]), clock.now()):
        return reverse("replay", args=[attempt.pk])
    return ""


@register.inclusion_tag("leaderboards/review_offer.html")
def review_offer(attempt: Attempt) -> dict[str, Any]:
    """For the result card of the viewer's own attempt. It costs no query."""
    return {
        "attempt": attempt,
        "is_open": attempt.log_length and may_see_answer(attempt, clock.now()),
        "has_review": isinstance(attempt.puzzle.rules, Analysable),
    }
