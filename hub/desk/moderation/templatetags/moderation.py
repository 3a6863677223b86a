from django import template

from hub import catalog
from hub.desk.moderation.players import name_of
from hub.desk.moderation.results import title_of

register = template.Library()
register.filter("name", name_of)
register.filter("result_title", title_of)


@register.filter
def race_title(key: str) -> str:
    track = catalog.race_tracks().get(key)
    return track.title if track else key
