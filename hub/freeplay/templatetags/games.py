from typing import Any

from django import template

from hub.freeplay.game_pages import GamePage, pages_of
from hub.freeplay.game_templates import has_template
from hub.protocol import Game

register = template.Library()


@register.filter
def game_pages(game: Game[Any]) -> list[GamePage]:
    return pages_of(game.slug)


@register.filter
def brings(game: Game[Any], template_name: str) -> bool:
    """Whether a game has one of the templates that it may do without."""
    return has_template(game.slug, template_name)
