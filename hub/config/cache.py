import time
from typing import Any, ClassVar

import redis
from django.core.cache.backends.redis import RedisCache

SECONDS_LEFT_ALONE = 2
"""After a timeout. Otherwise a page would wait it out again for every key."""


def _forgiving(name: str, fallback: Any) -> Any:
    def method(self: "ForgivingCache", *args: Any, **kwargs: Any) -> Any:
        return self.call_or(fallback, name, *args, **kwargs)

    return method


class ForgivingCache(RedisCache):
    """Acts as an empty cache while Redis is down, so that play goes on."""

    # On the class, since Django makes a cache for each request.
    _left_alone_until: ClassVar[float] = 0

    add = _forgiving("add", True)
    delete = _forgiving("delete", False)
    delete_many = _forgiving("delete_many", None)
    has_key = _forgiving("has_key", False)
    incr = _forgiving("incr", 1)
    set = _forgiving("set", None)
    touch = _forgiving("touch", False)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self.call_or(default, "get", key, default, version)

    def get_many(self, keys: Any, version: int | None = None) -> Any:
        return self.call_or({}, "get_many", keys, version)

    def set_many(self, data: Any, *args: Any, **kwargs: Any) -> Any:
        return self.call_or(list(data), "set_many", data, *args, **kwargs)

    def call_or(self, fallback: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() < ForgivingCache._left_alone_until:
            return fallback
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except redis.RedisError as error:
            if isinstance(error, redis.TimeoutError):
                ForgivingCache._left_alone_until = time.monotonic() + SECONDS_LEFT_ALONE
            return fallback
