from django import template
from django.http import HttpRequest

from hub.desk.site import Link, desk

register = template.Library()


@register.simple_tag
def desk_links(request: HttpRequest) -> list[Link]:
    return desk.links_for(request)


@register.filter
def is_under(request: HttpRequest, link: Link) -> bool:
    return request.path.startswith(link.url)
