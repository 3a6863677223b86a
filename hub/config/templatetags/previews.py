"""Addresses for link previews. Whatever draws those follows only absolute ones."""

from functools import cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from hub.http import public_url
from hub.protocol import Game

register = template.Library()

SITE_PICTURE = "hub/img/preview.jpg"


@register.simple_tag(takes_context=True)
def preview_url(context: template.Context) -> str:
    return public_url(context["request"], context["request"].get_full_path())


@register.simple_tag(takes_context=True)
def preview_image(context: template.Context, game: Game[Any] | None) -> str:
    return public_url(context["request"], static(_picture_of(game.slug) if game else SITE_PICTURE))


@cache
def _picture_of(slug: str) -> str:
    own = f"{slug}/preview.jpg"
    return own if finders.find(own) else SITE_PICTURE
