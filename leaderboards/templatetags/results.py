from django import template
from django.template.defaultfilters import floatformat

from hub.catalog import GameTrack
from hub.template_filters import stopwatch

register = template.Library()


@register.filter
def result_on(figure: int, track: GameTrack) -> str:
    """1:07.4 if the track ranks by time, or 1,250 if by score."""
    return stopwatch(figure) if track.by_time else floatformat(figure, "0g")
