"""Publish and subscribe between sockets, in this process and in others.

A process holds one channel and joins one group per topic, however many of its sockets listen, so a
publication costs one channel-layer message per process. Delivery to other processes is best effort:
nothing published here is the only record of anything, and an outage of Redis only delays news.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from hub.live.spawn import spawn
from hub.tokens import new_token

logger = logging.getLogger(__name__)

Listener = Callable[[Any], Awaitable[None]]
RETRY_SECONDS = 1


class Switchboard:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._name = new_token()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: asyncio.Future[str] | None = None

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        if len(listeners) == 1 and _shared_layer():
            spawn(self._update_membership(topic))

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            if _shared_layer():
                spawn(self._update_membership(topic))

    async def publish(self, topic: str, news: Any) -> None:
        """Send `news`, which must be plain data, to every listener on the topic."""
        if _shared_layer():
            spawn(self._tell_other_processes(topic, news))
        await self._deliver(topic, news)

    def publish_from_thread(self, topic: str, news: Any) -> None:
        """`publish` for views and tasks."""
        if self._loop and self._loop.is_running():
            # `async_to_sync` would use a loop of its own, and the sockets' would wake up late.
            self._loop.call_soon_threadsafe(lambda: spawn(self.publish(topic, news)))
        elif _shared_layer():
            asyncio.run(self._tell_other_processes(topic, news))

    async def _deliver(self, topic: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                await listener(news)
            except Exception:
                logger.exception("A listener on %s failed", topic)

    async def _tell_other_processes(self, topic: str, news: Any) -> None:
        try:
            envelope = {"type": "news", "from": self._name, "topic": topic, "news": news}
            await _shared_layer().group_send(topic, envelope)
        except (RedisError, OSError) as error:
            logger.debug("Other processes were not told of %s: %s", topic, error)

    async def _update_membership(self, topic: str) -> None:
        layer = _shared_layer()
        while True:
            try:
                channel = await self._own_channel()
                update = layer.group_add if topic in self._listeners else layer.group_discard
                await update(topic, channel)
            except (RedisError, OSError):
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return

    async def _own_channel(self) -> str:
        loop = asyncio.get_running_loop()
        if self._channel is None or self._channel.get_loop() is not loop:
            self._channel = loop.create_future()
            spawn(self._listen(self._channel))
        return await self._channel

    async def _listen(self, announce: asyncio.Future[str]) -> None:
        layer = _shared_layer()
        while not announce.done():
            try:
                announce.set_result(await layer.new_channel())
            except (RedisError, OSError) as error:
                logger.warning("Cannot reach Redis: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
        while True:
            envelope = await layer.receive(announce.result())
            if envelope["from"] != self._name:
                await self._deliver(envelope["topic"], envelope["news"])


def _shared_layer() -> Any:
    """The channel layer, or None when it is in memory and no other process could hear it."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


switchboard = Switchboard()
