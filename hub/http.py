"""What views have in common."""

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else: the site's public one, else the one that was come by."""
    if settings.FIRESIDE_PUBLIC_URL:
        return f"{settings.FIRESIDE_PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)


form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. `request.POST or None` would take an empty submission for a first look."""
    return request.POST if request.method == "POST" else None
