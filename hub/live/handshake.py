from typing import Any

HAS_LEFT = "fireside.has_left"
"""An ASGI extension of our server's: its `ask()` says whether a socket's client has hung up."""


async def deny(scope: Any, receive: Any, send: Any) -> None:
    """Refuse a socket's handshake.

    Channels' `WebsocketDenier` first takes a channel from Redis and waits for the database thread,
    so it fails or hangs in the very outages in which sockets are refused.
    """
    await receive()
    await send({"type": "websocket.close"})
