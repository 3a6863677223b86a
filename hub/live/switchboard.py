"""Publish and subscribe between sockets, in this process and in others.

Nothing published here is the only record of anything, so an outage of Redis only delays news.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from hub.live.relay import Relay
from hub.live.spawn import spawn

logger = logging.getLogger(__name__)

Listener = Callable[[Any], Awaitable[None]]


class Switchboard:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._relay = Relay(self._listeners.keys(), self._deliver)
        self._loop: asyncio.AbstractEventLoop | None = None

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        if len(listeners) == 1:
            self._relay.follow(topic)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._relay.follow(topic)

    async def publish(self, topic: str, news: Any) -> None:
        """Send `news`, which must be plain data, to every listener on the topic."""
        self._relay.send(topic, news)
        await self._deliver(topic, news)

    def publish_from_thread(self, topic: str, news: Any) -> None:
        """`publish` for views and tasks."""
        if self._loop and self._loop.is_running():
            # `async_to_sync` would use a loop of its own, and the sockets' would wake up late.
            self._loop.call_soon_threadsafe(lambda: spawn(self.publish(topic, news)))
        else:
            self._relay.send_without_loop(topic, news)

    async def _deliver(self, topic: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                await listener(news)
            except Exception:
                logger.exception("A listener on %s failed", topic)


switchboard = Switchboard()
