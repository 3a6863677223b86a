"""Gives sockets under any ASGI server the guarantees that hub/server/daphne.py gives them.

Consumers count on three things. Sending never waits or fails, so no client holds up another's news
or the storing of its own stop. `has_left` is true as soon as a client has gone. And `shutting_down`
is set before a restart closes any socket.
"""

import asyncio
import logging
import signal
import threading
from functools import cache
from typing import Any

from channels.middleware import BaseMiddleware

from hub.live import consumers
from hub.live.messages import Close
from hub.live.middleware import HAS_LEFT

logger = logging.getLogger(__name__)

MOST_UNREAD_BYTES = 1024 * 1024
MOST_UNHANDLED_MESSAGES = 1000
SECONDS_TO_FLUSH = 5

Event = dict[str, Any]


class SocketAdapter(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        application: Any = self.inner
        extensions = scope.get("extensions") or {}
        if HAS_LEFT in extensions:  # Our own Daphne, whose messages pay nothing for this.
            return await application(scope, receive, send)
        _watch_for_shutdown()
        queues = SocketQueues()
        scope = {**scope, "extensions": {**extensions, HAS_LEFT: {"ask": lambda: queues.is_closed}}}
        reading = asyncio.create_task(queues.read(receive))
        writing = asyncio.create_task(queues.write(send))
        try:
            await application(scope, queues.incoming.get, queues.send)
            await asyncio.wait([writing], timeout=SECONDS_TO_FLUSH)
        finally:
            reading.cancel()
            writing.cancel()


class SocketQueues:
    """A bounded queue each way, between a consumer and the server."""

    def __init__(self) -> None:
        self.is_closed = False
        self.incoming: asyncio.Queue[Event] = asyncio.Queue()
        self._outgoing: asyncio.Queue[Event | None] = asyncio.Queue()
        self._unread_bytes = 0
        self._is_held_up = False

    async def send(self, event: Event) -> None:
        if self.is_closed:
            return
        if self._is_held_up and self._unread_bytes > MOST_UNREAD_BYTES:
            logger.info("Cut off a client that has stopped reading.")
            event = {"type": "websocket.close", "code": int(Close.SILENT)}
        self._unread_bytes += len(event.get("text", ""))
        self._outgoing.put_nowait(event)
        if event["type"] == "websocket.close":
            self._close(event.get("code"))  # Now, since the client may never answer.

    async def read(self, receive: Any) -> None:
        while (event := await receive())["type"] != "websocket.disconnect":
            if self.incoming.qsize() > MOST_UNHANDLED_MESSAGES:
                await self.send({"type": "websocket.close", "code": int(Close.TOO_FAST)})
            elif not self.is_closed:
                self.incoming.put_nowait(event)
        self._close(event.get("code"))

    async def write(self, send: Any) -> None:
        try:
            while event := await self._outgoing.get():
                self._is_held_up = True
                await send(event)
                self._is_held_up = False
                self._unread_bytes -= len(event.get("text", ""))
        except Exception as error:  # Each server has its own for a socket that has closed.
            logger.debug("Could not send to a client: %r", error)
            self._close(None)

    def _close(self, code: int | None) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.incoming.put_nowait({"type": "websocket.disconnect", "code": code})
            self._outgoing.put_nowait(None)


@cache
def _watch_for_shutdown() -> None:
    """Hear the signal that stops the server, whose own handlers are in place by the first socket.

    ASGI's lifespan event comes after the sockets have closed, and any client can send the close
    code for a restart.
    """
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):

            def note_and_stop(*arguments: Any, stop: Any = handler) -> None:
                consumers.shutting_down.set()
                stop(*arguments)

            signal.signal(number, note_and_stop)
