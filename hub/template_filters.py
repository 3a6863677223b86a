"""Formats shared by every page: `{% load fireside %}`."""

from datetime import timedelta

from django import template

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
def whole_minutes(span: timedelta) -> int:
    return span // timedelta(minutes=1)
