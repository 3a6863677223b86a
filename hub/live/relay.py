"""Carries news between processes, over the channel layer.

A process holds one channel and joins one group per topic, however many of its sockets listen.
Delivery is best effort: news that cannot be sent is dropped, never kept for later.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from hub.live.spawn import Chore, spawn
from hub.tokens import new_token

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
PATIENCE_SECONDS = 1
"""How long a view or a task waits for Redis to take its news."""
MOST_UNSENT = 10_000


class Relay:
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
        self._working = Chore(self._work)

    def follow(self, topic: str) -> None:
        """Join or leave the topic's group, whichever is now right."""
        if _shared_layer():
            self._changed.add(topic)
            self._working.ask()

    def send(self, topic: str, news: Any) -> None:
        if _shared_layer():
            self._unsent.append(self._envelope(topic, news))
            self._working.ask()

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
            self._working.ask()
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
