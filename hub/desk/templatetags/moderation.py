from django import template

from hub import catalog
from hub.desk.queries import player_name, result_title

register = template.Library()
register.filter("name", player_name)
register.filter("result_title", result_title)


@register.filter
def race_title(key: str) -> str:
    track = catalog.race_tracks().get(key)
    return track.title if track else key
