"""Two processes' publishers, on Redis servers that come and go."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import psutil
import pytest
import redis

from hub.live import pubsub
from tests.support import services
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")

TOPICS = [f"room.{number}" for number in range(8)]


class Server(ExitStack):
    def __init__(self):
        super().__init__()
        self.port = services.free_port()

    def start(self):
        self.url = self.enter_context(services.redis(self.port))
        return self

    def ask(self, *command):
        with closing(redis.Redis.from_url(self.url, decode_responses=True)) as client:
            return client.execute_command(*command)

    def topics(self):
        return {name.rpartition("__")[2] for name in self.ask("PUBSUB CHANNELS", "*__group__*")}

    def published(self):
        return self.ask("INFO", "commandstats").get("cmdstat_publish", {"calls": 0})["calls"]


class Process:
    """A publisher with a loop, and so a set of connections, of its own."""

    def __init__(self):
        self.pubsub, self.listeners, self.heard = pubsub.PubSub(), {}, []
        self.loop = asyncio.new_event_loop()
        self.thread = ThreadPoolExecutor(1)
        self.thread.submit(self.loop.run_forever)

    async def _hear(self, topic, news):
        self.heard.append((topic, news))

    def subscribe(self, topic):
        self.listeners[topic] = partial(self._hear, topic)
        self.loop.call_soon_threadsafe(self.pubsub.subscribe, topic, self.listeners[topic])

    def unsubscribe(self, topic):
        self.loop.call_soon_threadsafe(self.pubsub.unsubscribe, topic, self.listeners.pop(topic))

    def publish(self, topic, news):
        asyncio.run_coroutine_threadsafe(self.pubsub.publish(topic, news), self.loop).result()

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
def new_server(settings):
    """Starts one more host of the channel layer."""
    hosts = []
    settings.CHANNEL_LAYERS = {"default": {"CONFIG": {"hosts": hosts, "prefix": "site."}}}
    with ExitStack() as servers:

        def new_server():
            server = servers.enter_context(Server()).start()
            hosts.append(server.url)
            return server

        yield new_server


@pytest.fixture
def server(new_server):
    return new_server()


@pytest.fixture
def processes(new_server):
    with closing(Process()) as east, closing(Process()) as west:
        yield east, west


def gets_through(sender, listener, topic, news):
    return eventually(lambda: sender.publish(topic, news) or (topic, news) in listener.heard)


@pytest.mark.parametrize("is_busy", [False, True])
def test_after_a_restart_a_process_hears_exactly_the_topics_that_it_now_wants(
    server, processes, is_busy, caplog
):
    east, west = processes
    west.subscribe("kept")
    west.subscribe("old")
    gets_through(east, west, "old", "before")
    server.close()
    if is_busy:
        west.unsubscribe("old")
        west.subscribe("new")
        eventually(lambda: "Lost Redis" in caplog.text)
    server.start()
    for topic in west.listeners:
        gets_through(east, west, topic, "after")
    assert server.topics() == set(west.listeners)


def test_news_does_not_pile_up_while_redis_is_frozen(server, processes, monkeypatch):
    monkeypatch.setattr(pubsub, "MOST_UNSENT", 50)
    east, west = processes
    west.subscribe("room")
    gets_through(east, west, "room", "before")
    frozen, before = psutil.Process(server.ask("INFO")["process_id"]), server.published()
    frozen.send_signal(signal.SIGSTOP)
    try:
        for number in range(500):
            east.publish("elsewhere", number)
        east.publish("room", "latest")
        assert len(east.tasks()) < 10
    finally:
        frozen.send_signal(signal.SIGCONT)
    eventually(lambda: ("room", "latest") in west.heard)
    assert server.published() - before <= 2 * 50  # Those that were under way, and those kept.


def test_news_goes_through_redis_only_while_another_process_listens(server, processes, monkeypatch):
    monkeypatch.setattr(pubsub, "SETTLING_SECONDS", 0)
    east, west = processes

    def published_for(count):
        """News is sent in order, so the last piece shows that the rest have been dealt with."""
        before, last = server.published(), len(east.heard)
        for number in range(count):
            east.publish("room", number)
        east.publish("last", last)
        eventually(lambda: ("last", last) in west.heard)
        return server.published() - before - 1

    def listeners():
        return server.ask("PUBSUB NUMSUB", "site.__group__room")[0][1]

    east.subscribe("room")
    west.subscribe("last")
    eventually(lambda: server.topics() == {"room", "last"})
    assert published_for(20) == 0
    assert east.heard == [("room", number) for number in range(20)]

    west.subscribe("room")
    eventually(lambda: listeners() == 2)
    assert published_for(20) == 20
    assert [news for topic, news in west.heard if topic == "room"] == list(range(20))

    west.unsubscribe("room")
    eventually(lambda: listeners() == 1)
    assert published_for(20) == 0


def test_a_process_that_has_only_just_subscribed_does_not_take_another_for_itself(
    server, processes
):
    east, west = processes
    for topic in TOPICS:
        west.subscribe(topic)
    eventually(lambda: server.topics() == set(TOPICS))
    for topic in TOPICS:
        east.subscribe(topic)
        east.publish(topic, "hello")
    eventually(lambda: west.heard == [(topic, "hello") for topic in TOPICS])


def test_several_hosts_share_the_topics_and_one_that_is_down_delays_only_its_own(
    new_server, processes, caplog
):
    first, second = new_server(), new_server()
    east, west = processes
    for topic in TOPICS:
        west.subscribe(topic)
    eventually(lambda: len(first.topics()) + len(second.topics()) == len(TOPICS))
    lost, kept = first.topics(), second.topics()
    assert set() < lost < lost | kept == set(TOPICS)
    for topic in TOPICS:
        pubsub.PubSub().publish_from_thread(topic, "from a worker")
    eventually(lambda: set(west.heard) == {(topic, "from a worker") for topic in TOPICS})

    first.close()
    for topic in lost:
        east.publish(topic, "lost")
    eventually(lambda: "Lost Redis" in caplog.text)
    for topic in TOPICS:
        east.publish(topic, "meanwhile")
    eventually(lambda: {topic for topic, news in west.heard if news == "meanwhile"} == kept)

    first.start()
    for topic in lost:
        gets_through(east, west, topic, "after")
