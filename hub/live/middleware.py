"""What a socket must pass before it opens."""

import asyncio
from contextlib import ExitStack, nullcontext
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host

HAS_LEFT = "fireside.has_left"
"""An ASGI extension of our server's: its `ask()` says whether a socket's client has hung up."""


async def deny(scope: Any, receive: Any, send: Any) -> None:
    """Refuse a socket's handshake.

    Channels' `WebsocketDenier` first takes a channel from Redis and waits for the database thread,
    so it fails or hangs in the very outages in which sockets are refused.
    """
    await receive()
    await send({"type": "websocket.close"})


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


OPENING_AT_ONCE = 4
LONG_LINE = 16
SECONDS_IN_LINE = 6
"""Of the eight that a browser gives a handshake. Each refusal only adds to the work."""

ON_OPENED = "fireside.on_opened"
"""A key of the scope: what a socket calls once it has sent its first message."""


class HandshakeLimiter:
    """A socket queues for the database twice as it opens. With everyone in that queue,
    each client would give up just before its turn and join the back, and none would get in.

    Sockets whose address begins with one of `urgent` go first. The rest join the line one at a
    time, so that after an outage no player is refused for the sake of a leaderboard.
    """

    def __init__(self, inner: Any, urgent: tuple[str, ...]) -> None:
        self._inner = inner
        self._urgent = urgent
        self._places = asyncio.Semaphore(OPENING_AT_ONCE)
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    def has_long_line(self) -> bool:
        """For any thread."""
        return self._waiting >= LONG_LINE

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        turn = nullcontext() if scope["path"].startswith(self._urgent) else self._one_at_a_time
        self._waiting += 1
        try:
            async with asyncio.timeout(SECONDS_IN_LINE), turn:
                await self._places.acquire()
        except TimeoutError:
            await deny(scope, receive, send)  # The client tries again.
            return
        finally:
            self._waiting -= 1
        with ExitStack() as place:
            place.callback(self._places.release)
            await self._inner({**scope, ON_OPENED: place.close}, receive, send)
