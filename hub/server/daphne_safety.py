"""Bounds on what a client can make Daphne hold: a request's body, a socket's queues, garbage."""

import gc
import logging
from io import BytesIO
from typing import Any, BinaryIO

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import reactor
from daphne.ws_protocol import WebSocketProtocol

from hub.server.adapter import MOST_UNHANDLED_MESSAGES, MOST_UNREAD_BYTES
from hub.server.requests import MOST_BYTES, TOO_LONG

logger = logging.getLogger(__name__)

LINGER_SECONDS = 10


class SafeRequest(WebRequest):  # type: ignore[misc]
    """Daphne's own takes a body of any length into memory, and only then asks the application."""

    content: BinaryIO

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Otherwise Twisted parses every form for nobody, on the loop that the sockets need.
        super().__init__(*args, **{**kwargs, "parsePOSTFormSubmission": False})
        self._room_left = MOST_BYTES
        self._is_refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        if length and length > MOST_BYTES:
            self.requestHeaders.removeHeader(b"expect")  # Or the client is told to go on.
            self._refuse_body()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._room_left -= len(data)
        if self._is_refused:
            return
        if self._room_left < 0:
            self._refuse_body()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        # Daphne would let any client choose the prefix of every link on the page.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().process()

    def basic_error(self, status: int, status_text: bytes, body: str) -> None:
        self.setHeader(b"content-security-policy", b"default-src 'none'")
        super().basic_error(status, status_text, body)

    def _refuse_body(self) -> None:
        self._is_refused = True
        self.content.close()
        self.content = BytesIO()
        words = f"{TOO_LONG}\n"
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\n"
            "Connection: close\r\n"
            "Content-Security-Policy: default-src 'none'\r\n"
            "Content-Type: text/plain\r\n"
            f"Content-Length: {len(words)}\r\n\r\n{words}".encode()
        )
        # Hanging up on a browser that is still sending would lose it the reply.
        reactor.callLater(LINGER_SECONDS, self.transport.loseConnection)


class SafeHTTPFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(addr)
        channel.requestFactory = SafeRequest
        return channel


class SafeWebSocket(WebSocketProtocol):  # type: ignore[misc]
    _unread_bytes = 0

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        if not self.has_left():  # Otherwise autobahn raises, in whatever task sent the news.
            super().serverSend(content, binary)

    def has_left(self) -> bool:
        return self.state in (self.STATE_CLOSING, self.STATE_CLOSED)

    def check_timeouts(self) -> None:
        """Also bound the two queues that Daphne does not. It calls this every two seconds."""
        super().check_timeouts()
        if self.state == self.STATE_OPEN:
            transport, before = self.transport, self._unread_bytes
            unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
            self._unread_bytes = unsent
            if MOST_UNREAD_BYTES < before <= unsent:
                self._cut_off("has stopped reading")
            elif self.application_queue.qsize() > MOST_UNHANDLED_MESSAGES:
                self._cut_off("sends more than can be handled")

    def _cut_off(self, why: str) -> None:
        logger.info("Cut off a client that %s.", why)
        self.dropConnection(abort=True)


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
