"""A scripted racer on real sockets, who moves once a second whether or not answered."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import aiohttp
import msgspec

from bench.sockets.script import Notes, Part

PLAY_HEARTBEAT, FEED_HEARTBEAT = 2, 8  # As the browser client beats.
PATIENCE_SECONDS = 30

Socket = aiohttp.ClientWebSocketResponse[Any]


class Racer:
    def __init__(self, part: Part, port: int, notes: Notes) -> None:
        self._part = part
        self._port = port
        self._notes = notes
        self._sent_at: dict[int, float] = {}
        self._seen: dict[int, int] = {}
        self._all_acked = asyncio.Event()
        self._sockets: list[Socket] = []
        self._chores: list[asyncio.Task[None]] = []

    async def connect(self, http: aiohttp.ClientSession) -> None:
        self._play = await self._open(http, self._part.play_path)
        if self._part.feed_path:
            feed = await self._open(http, self._part.feed_path)
            self._chores.append(asyncio.create_task(_beat(feed, FEED_HEARTBEAT)))
            self._waiting = asyncio.create_task(_beat(self._play, PLAY_HEARTBEAT))

    async def race(self) -> None:
        part, notes = self._part, self._notes
        await asyncio.sleep(part.starts_at - time.time())
        if part.feed_path:
            self._waiting.cancel()  # From here on the moves do for heartbeats.
        if part.presses_start:
            await self._play.send_str('{"type":"resume"}')
        lit = 0
        for number, move in enumerate(part.moves, 1):
            await asyncio.sleep(part.starts_at + number - time.time())
            self._sent_at[number] = time.perf_counter()
            if move.startswith("fire"):
                lit += 1
                notes.lit_at[part.id, lit] = self._sent_at[number]
            notes.sent += 1
            await self._play.send_str(f'{{"type":"move","n":{number},"move":"{move}"}}')
        await asyncio.wait_for(self._all_acked.wait(), PATIENCE_SECONDS)

    async def leave(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _open(self, http: aiohttp.ClientSession, path: str) -> Socket:
        site, cookie = f"http://127.0.0.1:{self._port}", {"Cookie": self._part.cookie}
        socket = await http.ws_connect(site + path, origin=site, headers=cookie)
        self._sockets.append(socket)
        self._chores.append(asyncio.create_task(self._listen(socket)))
        return socket

    async def _listen(self, socket: Socket) -> None:
        async for frame in socket:
            self._hear(msgspec.json.decode(frame.data), time.perf_counter())

    def _hear(self, message: dict[str, Any], now: float) -> None:
        match message["type"]:
            case "ack":
                self._notes.ack_seconds.append(now - self._sent_at.pop(message["n"]))
                if message["n"] == len(self._part.moves):
                    self._all_acked.set()
            case "progress":
                for seat, progress, _ in message["lanes"]:
                    self._see(seat, progress, now)
            case "changes":
                for lane in message.get("lanes", ()):
                    self._see(lane["seat"], lane.get("progress", 0), now)
            case "crowd":
                # A solver's progress before they were picked for the handful is not late news.
                shown = {solver["attempt"]: solver["progress"] for solver in message["solvers"]}
                self._seen = {key: self._seen.get(key, value) for key, value in shown.items()}
                for attempt, progress in shown.items():
                    self._see(attempt, progress, now)
            case "error":
                raise RuntimeError(message)

    def _see(self, rival: int, progress: int, now: float) -> None:
        seen = self._seen.get(rival, 0)
        if progress > seen and rival != self._part.id:
            self._seen[rival] = progress
            self._notes.progress_seconds.append(now - self._notes.lit_at[rival, seen + 1])


async def _beat(socket: Socket, seconds: float) -> None:
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(seconds)
            await socket.send_str('{"type":"heartbeat"}')
