from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from hub.live.handshake import deny


class SameOriginOnly(BaseMiddleware):
    """Refuses a socket opened by another site's page, which would carry the player's cookies.

    Channels' own validator compares with ALLOWED_HOSTS, and so lets everyone in when that is `*`.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        allowed = is_same_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        application: Any = self.inner if allowed else deny
        return await application(scope, receive, send)


def is_same_origin(origin: str, host: str) -> bool:
    if origin and origin == settings.FIRESIDE_PUBLIC_URL:
        return True
    if settings.FIRESIDE_PUBLIC_URL.startswith("https:") and not origin.startswith("https:"):
        return False  # Anyone on the way could have written a page that came by plain HTTP.
    domain, _ = split_domain_port(host)
    return (
        bool(domain)
        and validate_host(domain, settings.ALLOWED_HOSTS)
        and origin in (f"http://{host}", f"https://{host}")
    )
