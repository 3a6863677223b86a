"""Formats and tags shared by every page: `{% load fireside %}`."""

from collections.abc import Hashable
from datetime import timedelta
from functools import cache, lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from hub.http import public_url
from hub.protocol import Game, Ranking

register = template.Library()


@register.filter
def stopwatch(milliseconds: int) -> str:
    """1:07.4. Results rank by tenths, so two times that look equal are equal."""
    return f"{minutes(milliseconds)}.{milliseconds % 1000 // 100}"


@register.filter
def minutes(milliseconds: int) -> str:
    """1:07, or 2:01:07."""
    whole, seconds = divmod(milliseconds // 1000, 60)
    return f"{whole // 60}:{whole % 60:02}:{seconds:02}" if whole >= 60 else f"{whole}:{seconds:02}"


@register.filter
def in_terms_of(figure: int, ranking: Ranking) -> str:
    """1:07 if results rank by time, or 1,250 if by score."""
    return minutes(figure) if ranking is Ranking.TIME else floatformat(figure, "0g")


@register.filter
def with_away(elapsed_ms: int, away_ms: int) -> str:
    """1:18 + 0:30 away, or 1:18.4 if there was none."""
    if away_ms < 100:
        return stopwatch(elapsed_ms)
    # Whole seconds that add up to the ranking time's, and tenths where a second would read as none.
    running, total = elapsed_ms // 1000 * 1000, (elapsed_ms + away_ms) // 1000 * 1000
    if total > running:
        times = {"running": minutes(running), "away": minutes(total - running)}
    else:
        times = {"running": stopwatch(elapsed_ms), "away": stopwatch(away_ms)}
    return _("%(running)s + %(away)s away") % times


@register.filter
def whole_minutes(span: timedelta) -> int:
    return span // timedelta(minutes=1)


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> str:
    """`{% include … only %}`, rendered once for each set of values.

    It sees nothing else, so unlike `{% cache %}` it cannot keep something that its key leaves out.
    The values must never change, so pass no model.
    """
    if settings.DEBUG:
        return render_to_string(name, values)
    return _render_once(name, get_language(), **values)


@lru_cache(maxsize=2048)
def _render_once(name: str, language: str, /, **values: Hashable) -> str:
    return render_to_string(name, values)


# Whatever draws a link's preview follows only absolute addresses.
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
