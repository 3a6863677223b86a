from django import template
from django.conf import settings

from hub.accounts import outbox

register = template.Library()


@register.simple_tag
def site_sends_email() -> bool:
    return settings.FIRESIDE_SENDS_EMAIL


@register.simple_tag
def mail_is_held_up() -> bool:
    return outbox.is_held_up()
