"""What Daphne must refuse before Django hears of a request."""

from io import BytesIO
from typing import Any, BinaryIO

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import reactor

MOST_MEGABYTES = 8  # Leaves a board file that is somewhat too long to its own form's refusal.
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
LINGER_SECONDS = 10


class GuardedRequest(WebRequest):  # type: ignore[misc]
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
        words = f"A request may hold at most {MOST_MEGABYTES} MB.\n"
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\n"
            "Connection: close\r\n"
            "Content-Security-Policy: default-src 'none'\r\n"
            "Content-Type: text/plain\r\n"
            f"Content-Length: {len(words)}\r\n\r\n{words}".encode()
        )
        # Hanging up on a browser that is still sending would lose it the reply.
        reactor.callLater(LINGER_SECONDS, self.transport.loseConnection)


class GuardedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(addr)
        channel.requestFactory = GuardedRequest
        return channel
