"""The base of every socket: typed messages within limits, from a client that is still there."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterable
from time import monotonic
from typing import Any, ClassVar

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseFailure
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from hub.live.background import spawn
from hub.live.messages import Close, Error, Heartbeat, Message, Refusal, encode
from hub.live.middleware import HAS_LEFT, ON_OPENED

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 8 * 1024
MESSAGES_PER_SECOND = 30
BURST = 300  # Room for the moves that a client sends again after reconnecting.
TOO_FAST = ngettext_lazy(
    "Send at most %(count)d message a second.", "Send at most %(count)d messages a second.", "count"
)
TOO_LARGE = ngettext_lazy(
    "A message may be at most %(count)d byte long.",
    "A message may be at most %(count)d bytes long.",
    "count",
)
SILENT = ngettext_lazy(
    "Nothing was heard for %(count)d second.", "Nothing was heard for %(count)d seconds.", "count"
)

SESSION_ENDED = "fireside.session_ended"
"""A key of the scope: the `Dismissal` of a client that came with a session that has ended."""

open_sockets: set["BaseConsumer"] = set()
"""Those of this process."""


class BaseConsumer(AsyncWebsocketConsumer):
    """Subclasses set `decoder` and write `opened`, `handle` and `disconnect`."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    silence_seconds: ClassVar[float] = 10
    needs_player: ClassVar[bool] = True
    base_send: Any
    scope: Any

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self._bucket = TokenBucket(MESSAGES_PER_SECOND, BURST)
        self._heard_at = time.monotonic()
        self._watchdog: asyncio.TimerHandle | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop gives each socket a channel, and for each message makes a task and
        # visits the shared database thread, where one slow query would stall every socket.
        self.scope = scope
        self.base_send = send
        close_code = 1006
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(event)
            close_code = event.get("code") or close_code
        finally:
            self._stop_listening()
            await self.disconnect(close_code)

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            if message["type"] == "websocket.connect":
                await self.connect()
            elif self.is_open:
                await self.receive(message.get("text"))
        except Refusal as refusal:
            await self.send_message(refusal.error)
        except DatabaseFailure as error:
            await self.close_after_database_error(error)

    async def connect(self) -> None:
        # A browser learns nothing from a refused handshake, so refusals come after accepting.
        await self.accept()
        self.is_open = True
        open_sockets.add(self)
        if self.needs_player and (dismissal := self.scope.get(SESSION_ENDED)):
            await self.close_with(*dismissal)
        else:
            await self.opened()
        if on_opened := self.scope.get(ON_OPENED):
            on_opened()
        self._heard_at = time.monotonic()
        self._watch_for_silence()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._heard_at = time.monotonic()
        if not self._bucket.take():
            limit = TOO_FAST % {"count": MESSAGES_PER_SECOND}
            await self.close_with(Close.TOO_FAST, limit)
        elif text_data is None:
            raise Refusal("malformed", _("Send JSON in text frames."))
        elif len(data := text_data.encode()) > MAX_MESSAGE_BYTES:
            limit = TOO_LARGE % {"count": MAX_MESSAGE_BYTES}
            await self.close_with(Close.TOO_LARGE, limit)
        else:
            await self.handle(self._decode(data))

    def has_left(self) -> bool:
        """Whether the client has hung up, though word of it may be queued. For any thread."""
        extension = self.scope.get("extensions", {}).get(HAS_LEFT)
        return bool(extension and extension["ask"]())

    async def opened(self) -> None:
        """Send the first message, or close the socket."""
        raise NotImplementedError

    async def handle(self, request: Any) -> None:
        """Act on a decoded request, or raise `Refusal`."""
        raise NotImplementedError

    async def send_message(self, message: Message) -> None:
        await self.send_text(encode(message))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self.base_send({"type": "websocket.send", "text": text})

    async def close_with(self, code: Close, reason: str = "") -> None:
        """Close the socket, first giving the reason as an error named after the code."""
        if reason:
            await self.send_message(Error(code.name.lower(), reason))
        if self.is_open:
            self._stop_listening()
            await self.close(int(code))

    async def close_after_database_error(self, error: Exception) -> None:
        logger.warning("Closed a socket because the database failed: %s", error)
        await self.close_with(
            Close.UNAVAILABLE, _("The database is unavailable. Connect again soon.")
        )

    def _decode(self, data: bytes) -> Any:
        try:
            return self.decoder.decode(data)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal("malformed", str(error)[:200]) from error

    def _watch_for_silence(self) -> None:
        # Daphne buffers without limit for a reader that has stalled, so a silent one must go.
        if not self.is_open:
            return
        patience = self._heard_at + self.silence_seconds - time.monotonic()
        if patience > 0:
            loop = asyncio.get_running_loop()
            self._watchdog = loop.call_later(patience, self._watch_for_silence)
        else:
            reason = SILENT % {"count": self.silence_seconds}
            spawn(self.close_with(Close.SILENT, reason))

    def _stop_listening(self) -> None:
        self.is_open = False
        open_sockets.discard(self)
        if self._watchdog:
            self._watchdog.cancel()


class ListenerConsumer(BaseConsumer):
    """A socket whose client only listens, and beats to show that it still does."""

    decoder = msgspec.json.Decoder(Heartbeat)
    silence_seconds = 25
    needs_player = False

    async def handle(self, request: Any) -> None:
        await self.send_message(Heartbeat())


class NotFoundConsumer(BaseConsumer):
    needs_player = False

    async def opened(self) -> None:
        await self.close_with(Close.NOT_FOUND, _("There is no socket at this address."))


class TokenBucket:
    """Allows `rate` events a second for ever, and up to `burst` at once."""

    __slots__ = ("_burst", "_rate", "_refilled_at", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._tokens = burst
        self._refilled_at = monotonic()

    def take(self) -> bool:
        moment = monotonic()
        self._tokens = min(self._burst, self._tokens + (moment - self._refilled_at) * self._rate)
        self._refilled_at = moment
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


SENDS_PER_TURN = 64


async def fan_out(sockets: Iterable[BaseConsumer], message: Message) -> None:
    """Encode once and send to all, stepping aside now and then so that no move has to wait."""
    text = encode(message)
    for count, socket in enumerate(tuple(sockets), 1):
        await socket.send_text(text)
        if count % SENDS_PER_TURN == 0:
            await asyncio.sleep(0)


shutting_down = threading.Event()
"""Set once this process has been told to stop, before it closes its sockets."""
