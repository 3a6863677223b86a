"""`{% fragment %}`: an `{% include %}` that sees only its arguments, and remembers what it made."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def fragment(name: str, /, **context: Hashable) -> SafeString:
    """Give it plain values and never models, so that what is remembered cannot go out of date."""
    if settings.DEBUG:  # Templates are being edited.
        return render_to_string(name, context)
    return _remembered(name, settings.LANGUAGE_CODE, **context)


@lru_cache(maxsize=8192)
def _remembered(name: str, language: str, /, **context: Hashable) -> SafeString:
    return render_to_string(name, context)
