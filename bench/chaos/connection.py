"""hub/static/hub/js/connection.js in Python, with the same timings."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSMsgType

from bench.chaos.browser import UNANSWERED, Browser, Socket

QUIET_SECONDS = 4
LONGEST_WAIT_SECONDS = 3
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
        self._socket: Socket | None = None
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
            with suppress(ConnectionError):
                frame = msgspec.json.encode({"type": type, **fields})
                await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def _connect_once(self) -> int:
        is_polling = self._failures >= FAILURES_BEFORE_POLLING
        if is_polling and await self._browser.status_of("/ready/", 2 * QUIET_SECONDS) != 204:
            return GAVE_UP
        self._sent_at = time.monotonic()
        self._waiting_since = self._sent_at + QUIET_SECONDS
        try:
            async with asyncio.timeout(2 * QUIET_SECONDS):
                self._socket = socket = await self._browser.open_socket(self._path())
        except UNANSWERED:
            return GAVE_UP
        listening = asyncio.create_task(self._listen(socket))
        try:
            return await self._keep_alive(listening)
        finally:
            self._socket = None
            listening.cancel()
            await socket.close(code=GAVE_UP)

    async def _listen(self, socket: Socket) -> int:
        while (frame := await socket.receive()).type is WSMsgType.TEXT:
            await self._hear(msgspec.json.decode(frame.data))
        return int(frame.data) if frame.type is WSMsgType.CLOSE else GAVE_UP

    async def _keep_alive(self, listening: asyncio.Task[int]) -> int:
        """Until the server closes the socket, or has been quiet for too long."""
        while not listening.done():
            now = time.monotonic()
            gives_up_at = (self._waiting_since or now) + QUIET_SECONDS
            beats_at = self._sent_at + self._heartbeat_seconds
            if now >= gives_up_at:
                return GAVE_UP
            if now >= beats_at:
                await self.send("heartbeat")
            else:
                await asyncio.wait([listening], timeout=min(gives_up_at, beats_at) - now)
        return listening.result()

    async def _hear(self, message: Message) -> None:
        self._waiting_since = None
        if message["type"] != "error":
            self._failures = 0
        if self._on_message:
            await self._on_message(message)
