from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_sends_email() -> bool:
    return settings.FIRESIDE_SENDS_EMAIL
