"""Caps the sockets that one network address may have open to this process."""

import logging
from collections import Counter
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import ngettext_lazy

from hub.accounts.rate_limits import network_around
from hub.live.messages import Close, Error, encode

logger = logging.getLogger(__name__)

TOO_MANY = ngettext_lazy(
    "Your network is at its limit of %(limit)d live connection. Close some of this site’s tabs.",
    "Your network is at its limit of %(limit)d live connections. Close some of this site’s tabs.",
    "limit",
)


class SocketLimiter:
    """Goes inside `ProxyMiddleware`, which finds the address, and outside all that costs much."""

    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        network = network_around(scope["client"][0])
        if self._open[network] >= settings.FIRESIDE_SOCKETS_PER_ADDRESS:
            _advise_once()
            return await _refuse(receive, send)
        self._open[network] += 1
        try:
            await self._inner(scope, receive, send)
        finally:
            self._open[network] -= 1
            if not self._open[network]:
                del self._open[network]


async def _refuse(receive: Any, send: Any) -> None:
    """After accepting, since a browser learns nothing from a refused handshake."""
    code, reason = (
        Close.TOO_MANY_SOCKETS,
        TOO_MANY % {"limit": settings.FIRESIDE_SOCKETS_PER_ADDRESS},
    )
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": encode(Error(code.name.lower(), reason))})
    await send({"type": "websocket.close", "code": int(code)})


@cache
def _advise_once() -> None:
    logger.warning(
        "Refused a socket from an address that has FIRESIDE_SOCKETS_PER_ADDRESS open. If this site "
        "is behind a proxy that FIRESIDE_TRUSTED_PROXIES does not list, all players share it."
    )
