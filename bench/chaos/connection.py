"""hub/static/hub/js/connection.js in Python, with the same timings."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from bench.chaos.browser import Browser

QUIET_SECONDS = 4
LONGEST_WAIT_SECONDS = 3
TICK_SECONDS = 0.25
GAVE_UP = 4000
FAILURES_BEFORE_POLLING = 2
FINAL = {1000, 4401, 4403, 4404, 4409}

Message = dict[str, Any]


class Connection:
    def __init__(
        self,
        browser: Browser,
        path: Callable[[], str],
        heartbeat_seconds: float,
        on_message: Callable[[Message], Awaitable[None]] | None = None,
        on_lost: Callable[[], None] = lambda: None,
    ) -> None:
        self._browser = browser
        self._path = path
        self._heartbeat_seconds = heartbeat_seconds
        self._on_message = on_message
        self._on_lost = on_lost
        self._socket: ClientConnection | None = None
        self._sent_at = 0.0
        self._waiting_since: float | None = None
        self._failures = 0

    async def run(self) -> int:
        """Stay connected until the server closes the socket for good, and return its code."""
        while (code := await self._connect_once()) not in FINAL:
            self._on_lost()
            wait = min(LONGEST_WAIT_SECONDS, 0.25 * 2**self._failures)
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1))
        return code

    async def send(self, type: str, **fields: Any) -> None:
        if self._socket:
            self._sent_at = time.monotonic()
            self._waiting_since = self._waiting_since or self._sent_at
            with suppress(ConnectionClosed):
                await self._socket.send(msgspec.json.encode({"type": type, **fields}), text=True)

    async def _connect_once(self) -> int:
        is_polling = self._failures >= FAILURES_BEFORE_POLLING
        if is_polling and not await self._browser.is_server_ready(2 * QUIET_SECONDS):
            return GAVE_UP
        self._sent_at = time.monotonic()
        self._waiting_since = self._sent_at + QUIET_SECONDS
        try:
            async with asyncio.timeout(2 * QUIET_SECONDS):
                self._socket = socket = await self._browser.open_socket(self._path())
        except (OSError, WebSocketException):
            return GAVE_UP
        try:
            await self._converse(socket)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else GAVE_UP
        finally:
            self._socket = None
            await socket.close(GAVE_UP)
        return GAVE_UP

    async def _converse(self, socket: ClientConnection) -> None:
        """Return when the server has been quiet for too long."""
        while True:
            try:
                async with asyncio.timeout(TICK_SECONDS):
                    frame = await socket.recv()
            except TimeoutError:
                if self._waiting_since and time.monotonic() - self._waiting_since > QUIET_SECONDS:
                    return
            else:
                await self._hear(msgspec.json.decode(frame))
            if time.monotonic() - self._sent_at >= self._heartbeat_seconds:
                await self.send("heartbeat")

    async def _hear(self, message: Message) -> None:
        self._waiting_since = None
        if message["type"] != "error":
            self._failures = 0
        if self._on_message:
            await self._on_message(message)
