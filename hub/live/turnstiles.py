"""Let a crowd in a few at a time, so that a rush is slow rather than fatal."""

import asyncio
from contextlib import ExitStack
from typing import Any

from hub.live.handshake import deny

OPENING_AT_ONCE = 4
SECONDS_IN_LINE = 6
"""Of the eight that a browser gives a handshake. Each refusal only adds to the work."""

ON_OPENED = "fireside.on_opened"
"""A key of the scope: what a socket calls once it has greeted its client."""


class SocketTurnstile:
    """A socket queues for the database twice as it opens. With everyone in that queue,
    each client would give up just before its turn and join the back, and none would get in.
    """

    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._places = asyncio.Semaphore(OPENING_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            async with asyncio.timeout(SECONDS_IN_LINE):
                await self._places.acquire()
        except TimeoutError:
            await deny(scope, receive, send)  # The client tries again.
            return
        with ExitStack() as place:
            place.callback(self._places.release)
            await self._inner({**scope, ON_OPENED: place.close}, receive, send)
