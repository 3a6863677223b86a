"""A full room sprints through one race, and its host calls a rematch as the results appear.

The second race is the one that is measured: how long after its start each racer has the board, and
all that the server sends from its countdown until everyone has its results.
"""

import asyncio
import json
import random
import re
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import aiohttp
import msgspec

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target, percentile
from bench.crowds.site import Site, running_site
from bench.crowds.versions import Version
from bench.sockets.script import moves_for
from tests.support.clocks import SHIFT_FILE

TITLE = "A room of 100 rematches"
RACERS = 100
TRACK = "campfires/medium"
SPRINT, REMATCH = 1, 2
PLAY_HEARTBEAT, ROOM_HEARTBEAT = 2, 8
RESULTS_DELAY = 1.5  # As room-page.js waits.
PATIENCE_SECONDS = 200
LAST_BOARD, SENT = "Start to the last board, ms", "Sent in the race, MB"

Socket = aiohttp.ClientWebSocketResponse[Any]


@dataclass
class Notes:
    """Of the rematch."""

    boards_at: list[float] = field(default_factory=list)
    ack_seconds: list[float] = field(default_factory=list)
    sent: Counter[str] = field(default_factory=Counter)
    """Bytes, by the type of message. Pages count as they were compressed."""
    failed_handshakes: int = 0


class Racer:
    """One person's room page."""

    def __init__(self, site: Site, browser: Browser, seed: int, notes: Notes) -> None:
        self._site, self._browser, self._notes = site, browser, notes
        self._chance = random.Random(seed)
        self._is_host = seed == 0
        self._race, self._phase = 0, ""
        self._tickets: dict[int, str] = {}
        self._changed = asyncio.Condition()
        self._seat = 0
        self._own_lane: dict[str, Any] = {}
        self._own_asked: object = None

    async def enter(self, url: str, chores: asyncio.TaskGroup) -> None:
        self._url, self._chores = url, chores
        if not self._is_host:
            await self._browser.get(url)
            await self._browser.post(f"{url}join/", data={"name": ""})
        query = "" if self._site.version.is_release else "?changes&ticket"
        self._room = await self._open(f"/ws/v1/rooms/{url.split('/')[-2]}/{query}")
        self.chores = [
            chores.create_task(self._listen()),
            chores.create_task(_beat(self._room, ROOM_HEARTBEAT)),
        ]
        await self._until(0, "lobby")

    async def play(self) -> None:
        if self._is_host:
            await self._room.send_json({"type": "start", "race": SPRINT})
        await self._run(SPRINT)
        showing = asyncio.create_task(self._show_results(SPRINT))
        if not self._site.version.is_release:  # It gives up on results once there is a new race.
            overtaken = asyncio.create_task(self._until(REMATCH))
            await asyncio.wait([showing, overtaken], return_when=asyncio.FIRST_COMPLETED)
        else:
            await showing
        pressing = asyncio.create_task(self._press_rematch())
        await self._run(REMATCH)
        await asyncio.gather(await showing, pressing, await self._show_results(REMATCH))

    async def _press_rematch(self) -> None:
        await asyncio.sleep(1 if self._is_host else self._chance.uniform(0.3, 2))
        if self._race != SPRINT:
            return  # The button has gone.
        if self._site.version.is_release:
            await self._room.send_json({"type": "rematch", "race": REMATCH})
        elif self._is_host:
            await self._room.send_json({"type": "start", "race": REMATCH})
        else:
            await self._room.send_json({"type": "ready", "ready": True, "daily": ""})

    async def _run(self, race: int) -> None:
        await self._until(race)
        async with await self._open(await self._play_address(race)) as table:
            waiting = asyncio.create_task(_beat(table, PLAY_HEARTBEAT))
            while not (message := await self._receive(table)).get("view"):
                if message["type"] == "snapshot" and not message.get("opens_in_ms"):
                    await table.send_json({"type": "resume"})
            if race == REMATCH:
                self._notes.boards_at.append(time.time())
            await asyncio.sleep(1 + self._chance.random())
            waiting.cancel()  # From here on the moves do for heartbeats.
            await self._solve(table, race)

    async def _play_address(self, race: int) -> str:
        if not self._site.version.is_release:
            return self._tickets[race]
        table = await self._fetch(f"{self._url}{race}/table/")
        setup = re.findall('id="play-setup"[^>]*>(.*?)</script>', table)[0]
        return str(json.loads(setup)["ticket"]["socket"])

    async def _solve(self, table: Socket, race: int) -> None:
        moves = moves_for(_spec_of(self._site, race), self._chance)
        if race == SPRINT:
            moves = [move for move in moves if move.startswith("fire")]
        for number, move in enumerate(moves, 1):
            sent_at = time.perf_counter()
            await table.send_json({"type": "move", "n": number, "move": move})
            while (await self._receive(table))["type"] != "ack":
                pass
            took = time.perf_counter() - sent_at
            if race == REMATCH:
                self._notes.ack_seconds.append(took)
            await asyncio.sleep(1 - took if number < len(moves) else 0)
        while (await self._receive(table)).get("outcome") != "won":
            pass

    async def _show_results(self, race: int) -> asyncio.Task[Any]:
        """Return the request for badges, which the page does not wait for."""
        await self._until(race, "results")
        await asyncio.sleep(RESULTS_DELAY)
        if self._race != race:
            return asyncio.create_task(asyncio.sleep(0))
        results = await self._fetch(f"{self._url}{race}/results/")
        if results.count("<tr data-seat") != 2 * RACERS:
            raise RuntimeError("the results and the tally do not list everyone")
        return asyncio.create_task(self._browser.post("/profile/badges/announce/"))

    async def _listen(self) -> None:
        while True:
            message = await self._receive(self._room)
            if message["type"] == "welcome":
                self._seat = message["seat"]
            elif message["type"] == "ticket":
                self._tickets[message["race"]] = message["ticket"]["socket"]
            elif message["type"] == "room":
                self._race = message["race"]["number"] if message["race"] else 0
            if phase := message.get("room", message).get("phase"):
                self._phase = phase
                async with self._changed:
                    self._changed.notify_all()
            if message["type"] in ("room", "changes") and not self._site.version.is_release:
                self._follow_own_lane(message)

    def _follow_own_lane(self, message: Any) -> None:
        """As races/own-result.js does, one who is out early asks for their own result."""
        holder = (message["race"] or {}) if message["type"] == "room" else message
        for lane in holder.get("lanes", ()):
            if lane["seat"] == self._seat:
                self._own_lane |= lane
        outcome = self._own_lane.get("outcome", "open")
        wanted = self._race, outcome, self._own_lane.get("place")
        if outcome != "open" and self._phase == "racing" and wanted != self._own_asked:
            self._own_asked = wanted
            self._chores.create_task(self._fetch(f"{self._url}{self._race}/own/"))

    async def _until(self, race: int, phase: str = "") -> None:
        async with self._changed:
            await self._changed.wait_for(
                lambda: self._race > race or (self._race == race and phase in ("", self._phase))
            )

    async def _open(self, path: str) -> Socket:
        while True:
            try:
                return await self._browser.open_socket(path)
            except (aiohttp.ClientError, OSError):
                self._notes.failed_handshakes += 1
                await asyncio.sleep(0.25)

    async def _receive(self, socket: Socket) -> Any:
        data = (await socket.receive_str()).encode()
        message = msgspec.json.decode(data)
        if message["type"] == "error":
            raise RuntimeError(message)
        begins = message["type"] in ("room", "ticket") and _race_in(message) == REMATCH
        if begins or self._race == REMATCH:
            self._notes.sent[message["type"]] += len(data)
        return message

    async def _fetch(self, path: str) -> str:
        async with self._browser.http.get(path, raise_for_status=True) as response:
            if self._race == REMATCH:
                self._notes.sent["page"] += int(response.headers["Content-Length"])
            return await response.text()


def _race_in(message: Any) -> Any:
    race = message["race"]
    return race["number"] if isinstance(race, dict) else race


async def _beat(socket: Socket, seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        await socket.send_json({"type": "heartbeat"})


def _spec_of(site: Site, race: int) -> Any:
    puzzle = "SELECT puzzle_id FROM races_race WHERE number = ?"
    return json.loads(
        site.sql(f"SELECT spec FROM puzzles_puzzle WHERE id = ({puzzle})", race)[0][0]
    )


def _start_of_rematch(site: Site) -> float:
    """As stored, and by this machine's clock."""
    [(stored,)] = site.sql("SELECT starts_at FROM races_race WHERE number = ?", REMATCH)
    shift = float((site.folder / SHIFT_FILE).read_text())
    return datetime.fromisoformat(stored).replace(tzinfo=UTC).timestamp() - shift


async def measure(version: Version) -> Figures:
    notes = Notes()
    with running_site(version) as site:
        jars = site.arrange("accounts", count=RACERS, password="not used")
        async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE_SECONDS):
            browsers = [await stack.enter_async_context(Browser(site.url, jar)) for jar in jars]
            await browsers[0].get("/races/")
            room = await browsers[0].post("/races/new/", data={"track": TRACK, "name": ""})
            racers = [Racer(site, browser, seed, notes) for seed, browser in enumerate(browsers)]
            async with asyncio.TaskGroup() as chores:
                for racer in racers:
                    await racer.enter(room.path, chores)
                await site.settle()
                before = site.cpu_seconds()
                await asyncio.gather(*(racer.play() for racer in racers))
                cpu_seconds = site.cpu_seconds() - before
                for chore in (chore for racer in racers for chore in racer.chores):
                    chore.cancel()
        [(placed,)] = site.sql("SELECT COUNT(place) FROM races_lane WHERE outcome = 'won'")
        if placed != 2 * RACERS:
            raise RuntimeError(f"{placed} of {2 * RACERS} solves were placed")
        began = _start_of_rematch(site)
    late_ms = [1000 * (moment - began) for moment in notes.boards_at]
    of_room = notes.sent["room"] + notes.sent["changes"]
    return {
        "Start to the board, median ms": percentile(late_ms, 50),
        LAST_BOARD: max(late_ms),
        SENT: notes.sent.total() / 1e6,
        "… the room and its changes, MB": of_room / 1e6,
        "… rivals' boards, MB": notes.sent["boards"] / 1e6,
        "… progress, MB": notes.sent["progress"] / 1e6,
        "… tickets and pages, MB": (notes.sent["ticket"] + notes.sent["page"]) / 1e6,
        "Acknowledgement, p99 ms": 1000 * percentile(notes.ack_seconds, 99),
        "Failed handshakes": notes.failed_handshakes,
        "CPU for both races, s": cpu_seconds,
    }


def targets(old: Figures, new: Figures) -> list[Target]:
    return [Target(LAST_BOARD, new[LAST_BOARD], 250), Target(SENT, new[SENT], old[SENT] / 10)]
