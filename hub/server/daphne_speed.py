"""Short cuts past Twisted's deferred writes and autobahn's framing. Only speed depends on them."""

import struct
from collections.abc import Iterable
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import tcp

TEXT_FRAME = 0x81
MASKED = 0x80


class EagerTransport(tcp.Server):
    """Writes at once when nothing is queued, as asyncio's transports do.

    Twisted's own waits to be told that the socket is writable, at two more system calls and a turn
    of the loop for every message.
    """

    def write(self, data: bytes) -> None:
        is_idle = not (self.dataBuffer or self._tempDataLen or self._writeDisconnected)
        if is_idle and self.connected and (self.producer is None or self.streamingProducer):
            sent = self.writeSomeData(data)
            if isinstance(sent, int):  # Otherwise it is an error, which the usual path meets again.
                data = data[sent:]
        if data:
            super().write(data)  # type: ignore[no-untyped-call]

    def writeSequence(self, iovec: Iterable[bytes]) -> None:  # noqa: N802
        self.write(b"".join(iovec))


class FastWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """Handles plain text frames itself: autobahn's general path costs more than a move does."""

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.inside_message or self.current_frame
        )
        if is_between_messages and (payload := one_short_text_frame(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        if binary:
            super().serverSend(content, binary)
        elif self.state == self.STATE_OPEN:
            self.transport.write(text_frame(content.encode()))


def one_short_text_frame(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one masked frame of under 126 ASCII characters."""
    length = len(data) - 6
    if not (0 < length < 126 and data[0] == TEXT_FRAME and data[1] == MASKED | length):
        return None
    mask = (data[2:6] * 32)[:length]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return payload if payload.isascii() else None


def text_frame(payload: bytes) -> bytes:
    """RFC 6455, section 5.2. A server does not mask, and Daphne negotiates no compression."""
    length = len(payload)
    if length < 126:
        return struct.pack("!BB", TEXT_FRAME, length) + payload
    if length < 2**16:
        return struct.pack("!BBH", TEXT_FRAME, 126, length) + payload
    return struct.pack("!BBQ", TEXT_FRAME, 127, length) + payload
