"""Someone who solves a Campfires board on a play socket, at a move a second."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import msgspec

from bench.crowds.browser import Browser

QUIET_SECONDS = 4  # After which connection.js gives a socket up.
LONGEST_WAIT_SECONDS = 3

Socket = aiohttp.ClientWebSocketResponse[Any]


@dataclass
class Notes:
    failed_handshakes: int = 0
    sockets_given_up: int = 0
    ack_seconds: list[float] = field(default_factory=list)


async def connect(browser: Browser, path: str, notes: Notes) -> tuple[Socket, Any]:
    """Try as connection.js does, and return the socket with its first message."""
    failures = 0
    while True:
        try:
            socket = await browser.open_socket(path)
            return socket, await receive(socket, 2 * QUIET_SECONDS)
        except (aiohttp.ClientError, OSError):
            notes.failed_handshakes += 1
        await asyncio.sleep(min(LONGEST_WAIT_SECONDS, 0.25 * 2**failures) * random.uniform(0.5, 1))
        failures += 1


async def receive(socket: Socket, seconds: float) -> Any:
    """Raise an OSError if the server has closed the socket or gone quiet."""
    try:
        frame = await socket.receive(seconds)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionResetError
    except OSError:
        await socket.close(code=4000)
        raise
    return msgspec.json.decode(frame.data)


class Solver:
    def __init__(self, browser: Browser, path: str, moves: list[str], notes: Notes) -> None:
        self.board_at = 0.0
        self._browser = browser
        self._path = path
        self._moves = moves
        self._notes = notes
        self._sent_at: dict[int, float] = {}

    async def solve(self) -> None:
        while True:
            socket, snapshot = await connect(self._browser, self._path, self._notes)
            try:
                async with socket:
                    return await self._play(socket, snapshot)
            except OSError:
                self._notes.sockets_given_up += 1

    async def _play(self, socket: Socket, snapshot: Any) -> None:
        if snapshot["outcome"] == "open":
            await socket.send_str('{"type":"resume"}')
            snapshot = await receive(socket, QUIET_SECONDS)
            self.board_at = self.board_at or time.perf_counter()
        moving = asyncio.create_task(self._move(socket, snapshot.get("acked", len(self._moves))))
        try:
            while snapshot.get("outcome", "open") == "open":
                snapshot = message = await receive(socket, QUIET_SECONDS + 1)
                if message["type"] == "ack":
                    sent_at = self._sent_at.pop(message["n"])
                    self._notes.ack_seconds.append(time.perf_counter() - sent_at)
                elif message["type"] == "error":
                    raise ConnectionResetError(message["code"])
        finally:
            moving.cancel()

    async def _move(self, socket: Socket, acked: int) -> None:
        for number, move in enumerate(self._moves[acked:], acked + 1):
            await asyncio.sleep(1)
            self._sent_at.setdefault(number, time.perf_counter())
            await socket.send_str(f'{{"type":"move","n":{number},"move":"{move}"}}')
