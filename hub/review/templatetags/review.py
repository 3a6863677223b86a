from django import template

from hub.review.models import Topic

register = template.Library()


@register.simple_tag
def report_topics() -> list[Topic]:
    return list(Topic)
