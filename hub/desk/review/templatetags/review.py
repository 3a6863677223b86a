from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma

from hub.desk.review.models import Topic
from hub.protocol import Game, Ranking
from hub.template_filters import minutes

register = template.Library()


@register.filter
def review_head(game: Game[Any]) -> list[str]:
    """For `{% include %}`, which takes the first that exists."""
    return [f"{game.slug}/review_head.html", "review/parts/no_head.html"]


@register.filter
def in_terms_of(figure: int, ranking: Ranking) -> str:
    return minutes(figure) if ranking is Ranking.TIME else intcomma(figure)


@register.simple_tag
def report_topics() -> list[Topic]:
    return list(Topic)
