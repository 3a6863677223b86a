from django import template
from django.contrib.humanize.templatetags.humanize import intcomma

from hub.protocol import Ranking
from hub.review.models import Topic
from hub.template_filters import minutes

register = template.Library()


@register.filter
def in_terms_of(figure: int, ranking: Ranking) -> str:
    return minutes(figure) if ranking is Ranking.TIME else intcomma(figure)


@register.simple_tag
def report_topics() -> list[Topic]:
    return list(Topic)
