import socket

import pytest
import redis

from hub.config.cache import FailOpenCache
from tests.support import services
from tests.support.services import free_port


@pytest.fixture(autouse=True)
def no_memory_of_earlier_tests(monkeypatch):
    monkeypatch.setattr(FailOpenCache, "_left_alone_until", 0)
    monkeypatch.setattr(FailOpenCache, "_clients", {})


def cache_on(port):
    return FailOpenCache(f"redis://127.0.0.1:{port}", {"OPTIONS": {"socket_timeout": 0.05}})


def test_without_redis_every_call_acts_as_on_an_empty_cache():
    cache = cache_on(free_port())
    assert cache.get_or_set("key", 7) == 7
    assert (cache.get_many(["key"]), cache.set_many({"key": 1})) == ({}, ["key"])
    assert ("key" in cache, cache.touch("key"), cache.delete("key")) == (False, False, False)


def test_a_redis_that_does_not_answer_is_waited_for_once_and_not_for_each_key(monkeypatch):
    monkeypatch.setattr("hub.config.cache.SECONDS_LEFT_ALONE", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert [cache_on(silent.getsockname()[1]).get(key) for key in "abc"] == [None] * 3
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.mark.stack("cluster")
def test_requests_share_a_connection_and_replace_it_after_a_restart():
    port = free_port()
    for _ in range(2):
        with services.redis(port) as url, redis.Redis.from_url(url) as operator:
            before = operator.info()["total_connections_received"]
            FailOpenCache(url, {}).set("key", 7)
            assert [FailOpenCache(url, {}).get("key") for _ in range(5)] == [7] * 5
            assert operator.info()["total_connections_received"] == before + 1
