import asyncio
from collections.abc import Iterable

from hub.live.messages import Message, encode
from hub.live.socket import TypedSocket

SENDS_PER_TURN = 64


async def fan_out(sockets: Iterable[TypedSocket], message: Message) -> None:
    """Encode once and send to all, stepping aside now and then so that no move has to wait."""
    text = encode(message)
    for count, socket in enumerate(tuple(sockets), 1):
        await socket.tell_encoded(text)
        if count % SENDS_PER_TURN == 0:
            await asyncio.sleep(0)
