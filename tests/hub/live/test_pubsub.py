"""Two relays, as two processes would have them, on a Redis that comes and goes."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from hub.live import pubsub
from tests.support import services
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")


class Process:
    """A relay with a loop, and so a set of connections, of its own."""

    def __init__(self):
        self.topics, self.heard = set(), []
        self.relay = pubsub.ChannelLayerBridge(self.topics, self._hear)
        self.loop = asyncio.new_event_loop()
        self.thread = ThreadPoolExecutor(1)
        self.thread.submit(self.loop.run_forever)

    async def _hear(self, topic, news):
        self.heard.append((topic, news))

    def follow(self, topic, wanted=True):
        (self.topics.add if wanted else self.topics.discard)(topic)
        self.loop.call_soon_threadsafe(self.relay.follow, topic)

    def send(self, topic, news):
        self.loop.call_soon_threadsafe(self.relay.send, topic, news)

    def tasks(self):
        async def others():
            return asyncio.all_tasks() - {asyncio.current_task()}

        return asyncio.run_coroutine_threadsafe(others(), self.loop).result()

    def close(self):
        while tasks := self.tasks():
            for task in tasks:
                self.loop.call_soon_threadsafe(task.cancel)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.shutdown()


@pytest.fixture
def port():
    return services.free_port()


@pytest.fixture
def server(port):
    with ExitStack() as running:
        running.enter_context(services.redis(port))
        yield running


@pytest.fixture
def processes(server, port, monkeypatch):
    layer = RedisPubSubChannelLayer(hosts=[f"redis://127.0.0.1:{port}"])
    monkeypatch.setattr(pubsub, "get_channel_layer", lambda: layer)
    east, west = Process(), Process()
    yield east, west
    east.close()
    west.close()


def gets_through(sender, listener, topic, news):
    return eventually(lambda: sender.send(topic, news) or (topic, news) in listener.heard)


@pytest.mark.parametrize("is_busy", [False, True])
def test_after_a_restart_a_process_hears_exactly_the_topics_that_it_now_wants(
    server, port, processes, is_busy
):
    east, west = processes
    west.follow("kept")
    west.follow("old")
    gets_through(east, west, "old", "before")
    server.close()
    if is_busy:
        west.follow("old", wanted=False)
        west.follow("new")
        eventually(lambda: west.relay._is_broken)
    server.enter_context(services.redis(port))
    for topic in west.topics:
        gets_through(east, west, topic, "after")
    groups = redis.Redis("127.0.0.1", port).pubsub_channels("*__group__*")
    assert {name.decode().rpartition("__")[2] for name in groups} == west.topics


def test_news_does_not_pile_up_while_redis_is_frozen(port, processes):
    east, west = processes
    west.follow("room")
    gets_through(east, west, "room", "before")
    frozen = psutil.Process(redis.Redis("127.0.0.1", port).info()["process_id"])
    frozen.send_signal(signal.SIGSTOP)
    try:
        for number in range(pubsub.MOST_UNSENT + 100):
            east.send("elsewhere", number)
        assert len(east.tasks()) < 10
        assert len(east.relay._unsent) <= pubsub.MOST_UNSENT
        east.loop.call_soon_threadsafe(east.relay._unsent.clear)
    finally:
        frozen.send_signal(signal.SIGCONT)
    gets_through(east, west, "room", "after")
