"""Daphne, with the changes that `serve` needs. Importing this installs Twisted's reactor."""

import asyncio
import gc
import logging
import os
import socket
import struct
from collections.abc import Callable
from typing import Any

from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import defer, tcp

from hub.live import consumers
from hub.live.messages import Close
from hub.live.middleware import HAS_LEFT
from hub.server.guards import GuardedFactory

logger = logging.getLogger(__name__)

TEXT_FRAME = 0x81
MASKED = 0x80
MOST_UNREAD_BYTES = 1024 * 1024
MOST_UNHANDLED_MESSAGES = 1000
SECONDS_TO_FINISH = 8  # Within the ten after which Docker kills.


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

    @property
    def unsent_bytes(self) -> int:
        return len(self.dataBuffer) - self.offset + self._tempDataLen


class LeanWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """Handles plain text frames itself: autobahn's general path costs more than a move does."""

    _unread_bytes = 0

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
        elif self.state == self.STATE_OPEN:  # A client that is closing needs no more news.
            self.transport.write(text_frame(content.encode()))

    def has_left(self) -> bool:
        return self.state in (self.STATE_CLOSING, self.STATE_CLOSED)

    def check_timeouts(self) -> None:
        """Also bound the two queues that Daphne does not. It calls this every two seconds."""
        super().check_timeouts()
        if self.state == self.STATE_OPEN:
            before, self._unread_bytes = self._unread_bytes, self.transport.unsent_bytes
            if MOST_UNREAD_BYTES < before <= self._unread_bytes:
                self._cut_off("has stopped reading")
            elif self.application_queue.qsize() > MOST_UNHANDLED_MESSAGES:
                self._cut_off("sends more than can be handled")

    def _cut_off(self, why: str) -> None:
        logger.info("Cut off a client that %s.", why)
        self.dropConnection(abort=True)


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


class AdoptingServer(Server):  # type: ignore[misc]
    """Serves a socket that is already listening. Daphne's own `fd:` endpoint is IPv4 only."""

    def __init__(
        self,
        application: Any,
        listener: socket.socket,
        on_ready: Callable[[], None],
        **options: Any,
    ) -> None:
        super().__init__(application, ["adopted"], ready_callable=self._adopt, **options)
        self.endpoints: list[str] = []  # The constructor insists on one.
        self._listener = listener
        self._on_ready = on_ready
        self._collector = GarbageCollector()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {HAS_LEFT: {"ask": protocol.has_left}}
        return super().create_application(protocol, scope)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, LeanWebSocket):
            reactor.callLater(2, self._collector.note_closed)  # Daphne holds on to it for a second.

    def _collect_garbage(self) -> None:
        reactor.callLater(SECONDS_BETWEEN_LOOKS, self._collect_garbage)
        self._collector.look(still_open=len(self.connections))

    def _adopt(self) -> None:
        self.http_factory = GuardedFactory(self)
        self.ws_factory.protocol = LeanWebSocket
        # Say 1009 rather than hang up. And autobahn rounds its one-second wait for a closing
        # handshake down, at times to nothing, then resets the line with our last words unread.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=5)
        self._listener.setblocking(False)
        descriptor = os.dup(self._listener.fileno())
        self._port = reactor.adoptStreamPort(descriptor, self._listener.family, self.http_factory)
        self._port.transport = EagerTransport
        os.close(descriptor)
        reactor.callWhenRunning(self._collect_garbage)
        reactor.callWhenRunning(self._on_ready)

    def kill_all_applications(self) -> defer.Deferred[None]:
        """Called at shutdown. Daphne's own cuts pages off, and drops sockets without a word."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._finish()))

    async def _finish(self) -> None:
        consumers.shutting_down.set()
        self._port.stopListening()
        self._listener.close()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + SECONDS_TO_FINISH
        # Round again for what arrives meanwhile, on connections that were already open.
        while (running := self._running()) and loop.time() < deadline:
            for protocol in running:
                if isinstance(protocol, LeanWebSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.serverClose(int(Close.UNAVAILABLE))
            await asyncio.wait(running.values(), timeout=0.05)
        for task in running.values():
            task.cancel()
        if running:
            await asyncio.wait(running.values(), timeout=1)

    def _running(self) -> dict[Any, asyncio.Future[None]]:
        tasks = {key: each.get("application_instance") for key, each in self.connections.items()}
        return {protocol: task for protocol, task in tasks.items() if task and not task.done()}


FEWEST_WORTH_COLLECTING = 50
SECONDS_BETWEEN_LOOKS = 5


class GarbageCollector:
    """Frees what closed sockets leave behind.

    Twisted's objects refer to one another, so only the cycle collector frees them, and by then they
    are in its oldest generation. Left alone, it would look there once in hours.
    """

    def __init__(self) -> None:
        self._closed = 0

    def note_closed(self) -> None:
        self._closed += 1

    def look(self, still_open: int) -> None:
        """A sweep pauses the process for longer the more sockets are open, so it is then rarer."""
        if self._closed >= max(FEWEST_WORTH_COLLECTING, still_open // 2):
            self._closed = 0
            gc.collect()
