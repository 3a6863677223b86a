import time
from typing import Any, ClassVar

import redis
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

SECONDS_LEFT_ALONE = 2
"""After a timeout. Otherwise a page would wait it out again for every key."""


def _failing_open(name: str, fallback: Any) -> Any:
    def method(self: "FailOpenCache", *args: Any, **kwargs: Any) -> Any:
        return self.call_or(fallback, name, *args, **kwargs)

    return method


class FailOpenCache(RedisCache):
    """Acts as an empty cache while Redis is down, so that play goes on."""

    # On the class, since Django makes a cache for each request.
    _left_alone_until: ClassVar[float] = 0
    _clients: ClassVar[dict[str, RedisCacheClient]] = {}

    add = _failing_open("add", True)
    delete = _failing_open("delete", False)
    delete_many = _failing_open("delete_many", None)
    has_key = _failing_open("has_key", False)
    incr = _failing_open("incr", 1)
    set = _failing_open("set", None)
    touch = _failing_open("touch", False)

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Or each request would connect anew, which takes five times as long as a lookup.
        if server not in self._clients:
            self._clients[server] = RedisCacheClient([server], **params.get("OPTIONS", {}))
        self._cache = self._clients[server]

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self.call_or(default, "get", key, default, version)

    def get_many(self, keys: Any, version: int | None = None) -> Any:
        return self.call_or({}, "get_many", keys, version)

    def set_many(self, data: Any, *args: Any, **kwargs: Any) -> Any:
        return self.call_or(list(data), "set_many", data, *args, **kwargs)

    def call_or(self, fallback: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() < FailOpenCache._left_alone_until:
            return fallback
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except redis.RedisError as error:
            if isinstance(error, redis.TimeoutError):
                FailOpenCache._left_alone_until = time.monotonic() + SECONDS_LEFT_ALONE
            return fallback
