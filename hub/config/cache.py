from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _forgiving(name: str, fallback: Any) -> Any:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return fallback

    return method


class ForgivingCache(RedisCache):
    """Acts as an empty cache while Redis is down, so that play goes on."""

    add = _forgiving("add", True)
    delete = _forgiving("delete", False)
    incr = _forgiving("incr", 1)
    set = _forgiving("set", None)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        try:
            return super().get(key, default, version)
        except RedisError:
            return default
