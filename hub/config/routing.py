"""The socket addresses. The `v1` in each is the version of docs/protocol.md."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from hub.accounts.sockets import PlayerMiddleware
from hub.attempts.consumer import PlaySocket
from hub.live.origin import SameOriginOnly
from hub.live.socket import UnknownAddress
from hub.live.turnstiles import SocketTurnstile
from hub.operations.metrics.web import counted
from hub.races.consumer import RoomSocket
from hub.races.crowd.consumer import CrowdSocket
from leaderboards.live import LeaderboardSocket

addresses: dict[str, Any] = {
    "ws/v1/play/<slug:token>/": PlaySocket.as_asgi(),
    "ws/v1/rooms/<slug:code>/": RoomSocket.as_asgi(),
    "ws/v1/crowd/<int:daily>/": CrowdSocket.as_asgi(),
    "ws/v1/leaderboards/": LeaderboardSocket.as_asgi(),
}
anything_else: Any = UnknownAddress.as_asgi()
routes: list[Any] = [
    *(
        path(address, counted(address.split("/")[2], consumer))
        for address, consumer in addresses.items()
    ),
    re_path("", anything_else),
]

sockets = SameOriginOnly(SocketTurnstile(PlayerMiddleware(URLRouter(routes))))
