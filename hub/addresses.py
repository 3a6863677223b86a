from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else: the site's public one, else the one that was come by."""
    if settings.FIRESIDE_PUBLIC_URL:
        return f"{settings.FIRESIDE_PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)
