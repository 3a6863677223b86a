from typing import Any

from django import template

from hub.protocol import Game
from leaderboards.badges import game_awards, site_awards

register = template.Library()


@register.inclusion_tag("leaderboards/badge_guide.html")
def badge_guide(game: Game[Any]) -> dict[str, Any]:
    return {"awards": [*game_awards(game), *site_awards()]}
