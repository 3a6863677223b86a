from typing import Any

from django import template

from hub.freeplay.game_pages import GamePage, pages_of
from hub.protocol import Game

register = template.Library()


@register.filter
def game_pages(game: Game[Any]) -> list[GamePage]:
    return pages_of(game.slug)
