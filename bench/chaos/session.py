"""play/session.js and play/outbox.js in Python, and a person who plays a script through them."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import Any, Literal

from yarl import URL

from bench.chaos.browser import Browser
from bench.chaos.connection import Connection, Message
from bench.chaos.notes import Notes, Result

HEARTBEAT_SECONDS = 2
PASSING_ERRORS = {"not_saved", "unavailable", "silent", "paused", "out_of_order"}


class Session:
    def __init__(
        self, browser: Browser, ticket: dict[str, Any], notes: Notes, resumes_by_itself: bool
    ) -> None:
        self.acked_at = 0.0
        self.is_counting_down = False
        self._id = ticket["id"]
        self._notes = notes
        self._told = notes.attempts[ticket["id"]]
        self._resumes_by_itself = resumes_by_itself
        self._epoch = self._outbox_epoch = 0
        self._made = 0
        """The outbox holds the moves after the last one acknowledged, up to this."""
        self._is_synchronised = False
        self._playing: Literal["no", "asked", "yes"] = "asked"
        self._connection = Connection(
            browser,
            lambda: self._address(URL(ticket["socket"])),
            HEARTBEAT_SECONDS,
            self._receive,
            self._lost,
        )

    async def play(self, seconds_a_move: Callable[[], float]) -> None:
        connected = asyncio.create_task(self._connection.run())
        try:
            while not connected.done():
                await self._act()
                await asyncio.wait([connected], timeout=seconds_a_move() * random.uniform(0.5, 1.5))
        finally:
            connected.cancel()
        if self._told.result is None:
            self._notes.surprises.append(f"attempt {self._id} closed with {connected.result()}")

    def _address(self, socket: URL) -> str:
        return str(socket.update_query(after=self._epoch) if self._epoch else socket)

    async def _act(self) -> None:
        if self._playing == "yes" and self._made < len(self._told.moves):
            self._made += 1
            await self._send_move(self._made)
        elif self._playing == "no" and self._is_synchronised:
            self._playing = "asked"
            await self._connection.send("resume")

    async def _send_move(self, number: int) -> None:
        await self._connection.send("move", n=number, move=self._told.moves[number - 1])

    async def _receive(self, message: Message) -> None:
        if message["type"] == "snapshot":
            await self.adopt(message)
        elif message["type"] == "ack":
            self._told.acked = max(self._told.acked, message["n"])
            self.acked_at = time.monotonic()
        elif message["type"] == "error" and message["code"] in PASSING_ERRORS:
            self._notes.events[message["code"]] += 1
        elif message["type"] == "error":
            self._notes.surprises.append(f"attempt {self._id} was told {message['code']}")

    async def adopt(self, snapshot: Message) -> None:
        told, clock = self._told, snapshot["clock"]
        self._is_synchronised, self._epoch = True, snapshot["epoch"]
        self.is_counting_down = bool(snapshot.get("opens_in_ms"))
        told.forgotten += max(0, told.acked - snapshot["acked"])
        told.acked = snapshot["acked"]
        if snapshot["outcome"] != "open":
            told.result = Result(snapshot["outcome"], clock["elapsed_ms"], snapshot["score"])
            self._made = len(told.moves)
        elif self.is_counting_down:
            self._playing = "asked"
        else:
            self._reconcile(snapshot)
            await self._carry_on(clock["state"])

    def _reconcile(self, snapshot: Message) -> None:
        if snapshot["played_epoch"] > self._outbox_epoch and self._made > snapshot["acked"]:
            self._notes.surprises.append(f"attempt {self._id} had to drop its kept moves")
            self._made = snapshot["acked"]
        self._outbox_epoch = snapshot["epoch"]

    async def _carry_on(self, state: str) -> None:
        is_wanted = self._playing == "asked" or self._resumes_by_itself
        was_playing, self._playing = self._playing == "yes", "asked"  # No new move until resent.
        if state in ("running", "interrupted"):
            for number in range(self._told.acked + 1, self._made + 1):
                await self._send_move(number)
        if state == "running" and (is_wanted or was_playing):
            self._playing = "yes"
        elif is_wanted:
            await self._connection.send("resume")
        else:
            self._playing = "no"
            if state == "running":
                await self._connection.send("pause")

    def _lost(self) -> None:
        self._is_synchronised = self.is_counting_down = False
        self._playing = "no"
        self._notes.events["sockets lost"] += 1
