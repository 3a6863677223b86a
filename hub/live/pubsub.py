"""Publish and subscribe between sockets, in this process and in others.

A process holds one channel on each host of the channel layer, and joins one group per topic,
however many of its sockets listen. Delivery is best effort. Nothing published here is the only
record of anything, so an outage of Redis only delays news.
"""

import asyncio
import logging
import time
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer  # type: ignore[import-untyped]
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from hub.live.background import CoalescedTask, spawn
from hub.tokens import new_token

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
PATIENCE_SECONDS = 1
"""How long a view or a task waits for Redis to take its news."""
SETTLING_SECONDS = 1
"""A subscription has a connection of its own, so a younger one may not have been counted yet."""
MOST_UNSENT = 10_000


class ChannelLayerBridge:
    """Carries news to and from other processes, through one Redis host."""

    def __init__(
        self, url: str, prefix: str, deliver: Callable[[str, Any], Awaitable[None]]
    ) -> None:
        # A layer for each host, since one layer over them all would fail with any of them.
        self._layer = RedisPubSubChannelLayer(hosts=[url], prefix=prefix)
        self._url = url
        self._prefix = prefix
        self._deliver = deliver
        self._name = new_token()
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._joined_at: dict[str, float] = {}
        self._unsent: deque[dict[str, Any]] = deque(maxlen=MOST_UNSENT)
        self._listening: asyncio.Task[None] | None = None
        self._is_broken = False
        # One task does it all: the layer serves one caller at a time, so more would only pile up.
        self._working = CoalescedTask(self._work)

    def join(self, topic: str) -> None:
        self._topics.add(topic)
        self._changed.add(topic)
        self._working.schedule()

    def leave(self, topic: str) -> None:
        self._topics.discard(topic)
        self._changed.add(topic)
        self._working.schedule()

    def send(self, topic: str, news: Any) -> None:
        self._unsent.append(self._envelope(topic, news))
        self._working.schedule()

    def send_without_loop(self, topic: str, news: Any) -> None:
        """`send` for a process that serves no sockets, such as a worker."""
        sending = self._layer.group_send(topic, self._envelope(topic, news))
        with suppress(RedisError, OSError):
            asyncio.run(asyncio.wait_for(sending, PATIENCE_SECONDS))

    def _envelope(self, topic: str, news: Any) -> dict[str, Any]:
        return {"type": "news", "from": self._name, "topic": topic, "news": news}

    async def _work(self) -> None:
        try:
            if self._is_broken or not self._listening or self._listening.done():
                await self._connect()
            await self._update_groups()
            await self._send_unsent()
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

    async def _connect(self) -> None:
        # After a failure the layer's idea of its subscriptions cannot be trusted: one that it
        # failed to end is forgotten, yet renewed by redis-py at every reconnection.
        async with asyncio.timeout(RETRY_SECONDS):
            await self._layer.flush()  # Closes our connections. It deletes nothing in Redis.
        if self._listening:
            self._listening.cancel()
        self._changed, self._joined_at = set(self._topics), {}
        self._channel = await self._layer.new_channel()
        self._redis = Redis.from_url(self._url)
        self._listening = spawn(self._listen())

    async def _update_groups(self) -> None:
        while self._changed:
            topic = self._changed.pop()
            if topic in self._topics:
                await self._layer.group_add(topic, self._channel)
                self._joined_at[topic] = time.monotonic()
            else:
                self._joined_at.pop(topic, None)
                await self._layer.group_discard(topic, self._channel)

    async def _send_unsent(self) -> None:
        envelopes = [self._unsent.popleft() for _ in range(len(self._unsent))]
        local = await self._heard_only_here({envelope["topic"] for envelope in envelopes})
        for envelope in envelopes:
            if envelope["topic"] not in local:
                await self._layer.group_send(envelope["topic"], envelope)

    async def _heard_only_here(self, topics: Collection[str]) -> set[str]:
        """Those whose one subscriber is this process, as with a room that nginx has kept together.

        Redis is asked after the news was made, so whoever subscribed before then is counted.
        """
        settled = time.monotonic() - SETTLING_SECONDS
        ours = [topic for topic in topics if self._joined_at.get(topic, inf) <= settled]
        if not ours:
            return set()
        counts = await self._redis.pubsub_numsub(*(f"{self._prefix}__group__{x}" for x in ours))
        return {topic for topic, (_, count) in zip(ours, counts, strict=True) if count == 1}

    async def _listen(self) -> None:
        async with self._redis:
            while True:
                envelope = await self._layer.receive(self._channel)
                if envelope["from"] != self._name:
                    await self._deliver(envelope["topic"], envelope["news"])


Listener = Callable[[Any], Awaitable[None]]


class PubSub:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        if len(listeners) == 1 and (bridge := self._bridge_for(topic)):
            bridge.join(topic)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            if bridge := self._bridge_for(topic):
                bridge.leave(topic)

    async def publish(self, topic: str, news: Any) -> None:
        """Send `news`, which must be plain data, to every listener on the topic."""
        if bridge := self._bridge_for(topic):
            bridge.send(topic, news)
        await self._deliver(topic, news)

    def publish_from_thread(self, topic: str, news: Any) -> None:
        """`publish` for views and tasks."""
        if self._loop and self._loop.is_running():
            # `async_to_sync` would use a loop of its own, and the sockets' would wake up late.
            self._loop.call_soon_threadsafe(lambda: spawn(self.publish(topic, news)))
        elif bridge := self._bridge_for(topic):
            bridge.send_without_loop(topic, news)

    @cached_property
    def _bridges(self) -> list[ChannelLayerBridge]:
        """Empty when the layer is in memory, and no other process could hear it."""
        config = settings.CHANNEL_LAYERS["default"].get("CONFIG", {})
        hosts = config.get("hosts", [])
        return [ChannelLayerBridge(url, config["prefix"], self._deliver) for url in hosts]

    def _bridge_for(self, topic: str) -> ChannelLayerBridge | None:
        if not self._bridges:
            return None
        return self._bridges[zlib.crc32(topic.encode()) % len(self._bridges)]

    async def _deliver(self, topic: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                await listener(news)
            except Exception:
                logger.exception("A listener on %s failed", topic)


pubsub = PubSub()
