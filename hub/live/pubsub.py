"""Publish and subscribe between sockets, in this process and in others.

A process holds one channel of the channel layer and joins one group per topic, however many of its
sockets listen. Delivery is best effort. Nothing published here is the only record of anything, so
an outage of Redis only delays news.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from hub.live.background import CoalescedTask, spawn
from hub.tokens import new_token

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
PATIENCE_SECONDS = 1
"""How long a view or a task waits for Redis to take its news."""
MOST_UNSENT = 10_000


class ChannelLayerBridge:
    def __init__(
        self, topics: Collection[str], deliver: Callable[[str, Any], Awaitable[None]]
    ) -> None:
        """`topics` is a live view of those that have a listener here."""
        self._topics = topics
        self._deliver = deliver
        self._name = new_token()
        self._changed: set[str] = set()
        self._unsent: deque[dict[str, Any]] = deque(maxlen=MOST_UNSENT)
        self._channel = ""
        self._listening: asyncio.Task[None] | None = None
        self._is_broken = False
        # One task does it all: the layer serves one caller at a time, so more would only pile up.
        self._working = CoalescedTask(self._work)

    def follow(self, topic: str) -> None:
        """Join or leave the topic's group, whichever is now right."""
        if _shared_layer():
            self._changed.add(topic)
            self._working.schedule()

    def send(self, topic: str, news: Any) -> None:
        if _shared_layer():
            self._unsent.append(self._envelope(topic, news))
            self._working.schedule()

    def send_without_loop(self, topic: str, news: Any) -> None:
        """`send` for a process that serves no sockets, such as a worker."""
        if layer := _shared_layer():
            sending = layer.group_send(topic, self._envelope(topic, news))
            with suppress(RedisError, OSError):
                asyncio.run(asyncio.wait_for(sending, PATIENCE_SECONDS))

    def _envelope(self, topic: str, news: Any) -> dict[str, Any]:
        return {"type": "news", "from": self._name, "topic": topic, "news": news}

    async def _work(self) -> None:
        layer = _shared_layer()
        try:
            if self._is_broken or not self._listening or self._listening.done():
                await self._connect(layer)
            while self._changed:
                topic = self._changed.pop()
                update = layer.group_add if topic in self._topics else layer.group_discard
                await update(topic, self._channel)
            for _ in range(len(self._unsent)):
                envelope = self._unsent.popleft()
                await layer.group_send(envelope["topic"], envelope)
        except (RedisError, OSError) as error:
            if not self._is_broken:
                logger.warning("Lost Redis, so other processes' news will be late: %s", error)
            self._is_broken = True
            await asyncio.sleep(RETRY_SECONDS)
            self._unsent.clear()
            self._working.schedule()
        else:
            if self._is_broken:
                logger.info("Redis is back.")
            self._is_broken = False

    async def _connect(self, layer: Any) -> None:
        # After a failure the layer's idea of its subscriptions cannot be trusted: one that it
        # failed to end is forgotten, yet renewed by redis-py at every reconnection.
        async with asyncio.timeout(RETRY_SECONDS):
            await layer.flush()  # Closes this process's connections. It deletes nothing in Redis.
        if self._listening:
            self._listening.cancel()
        self._changed = set(self._topics)
        self._channel = await layer.new_channel()
        self._listening = spawn(self._listen(layer, self._channel))

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            envelope = await layer.receive(channel)
            if envelope["from"] != self._name:
                await self._deliver(envelope["topic"], envelope["news"])


def _shared_layer() -> Any:
    """The channel layer, or None when it is in memory and no other process could hear it."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


Listener = Callable[[Any], Awaitable[None]]


class PubSub:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._bridge = ChannelLayerBridge(self._listeners.keys(), self._deliver)
        self._loop: asyncio.AbstractEventLoop | None = None

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        if len(listeners) == 1:
            self._bridge.follow(topic)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._bridge.follow(topic)

    async def publish(self, topic: str, news: Any) -> None:
        """Send `news`, which must be plain data, to every listener on the topic."""
        self._bridge.send(topic, news)
        await self._deliver(topic, news)

    def publish_from_thread(self, topic: str, news: Any) -> None:
        """`publish` for views and tasks."""
        if self._loop and self._loop.is_running():
            # `async_to_sync` would use a loop of its own, and the sockets' would wake up late.
            self._loop.call_soon_threadsafe(lambda: spawn(self.publish(topic, news)))
        else:
            self._bridge.send_without_loop(topic, news)

    async def _deliver(self, topic: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                await listener(news)
            except Exception:
                logger.exception("A listener on %s failed", topic)


pubsub = PubSub()
