from django import template

from hub.nights import queries
from hub.nights.forms import describe_limit
from hub.nights.models import Night, Round
from hub.races.models import Room

register = template.Library()


@register.simple_tag
def latest_night(room: Room) -> Night | None:
    return queries.latest_night(room) if room.has_night else None


@register.simple_tag
def past_nights(room: Room) -> list[Night]:
    return list(room.nights.exclude(ended_at=None).order_by("-pk")[:20])


@register.filter
def time_limit(each: Round) -> str:
    return describe_limit(each.limit.seconds)
