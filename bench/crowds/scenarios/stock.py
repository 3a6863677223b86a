"""A class starts Emberfall together, whose floors are the slowest puzzles to make."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from aiohttp import ClientWebSocketResponse

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target
from bench.crowds.site import Site, running_site
from bench.crowds.versions import Version

TITLE = "30 start a climb; 50 rooms start Emberfall"
CLIMBERS, ROOMS, LATECOMERS = 30, 50, 10
PATIENCE_SECONDS = 40
"""Each crowd goes home after this. Whoever has nothing counts what they have waited so far."""
FLOOR_SECONDS = 20
"""From Start until the class leaves the first floor."""
RETRY_SECONDS = 1.5  # As play-controller.js waits.
ARRIVAL_SECONDS = 0.2
POLL_SECONDS = 2.5
"""Waiters ask again at different moments, so one who is served this much sooner has not jumped."""

Socket = ClientWebSocketResponse[Any]


@dataclass
class Wait:
    began: float = field(default_factory=time.perf_counter)
    seconds: float = 0
    places: list[int | None] = field(default_factory=list)
    """One for each time that they were told to wait."""

    def end(self) -> None:
        self.seconds = self.seconds or time.perf_counter() - self.began


async def measure(version: Version) -> Figures:
    with running_site(version, "campfires,emberfall") as site:
        rooms = await _rooms(site, ROOMS)
        climbs, second_floors = await _climbs(site, CLIMBERS, goes_on=True)
        site.sql("DELETE FROM puzzles_puzzle WHERE in_stock AND game = 'emberfall'")
        late_climbs, _ = await _climbs(site, LATECOMERS, apart=ARRIVAL_SECONDS)
        site.sql("DELETE FROM puzzles_puzzle WHERE in_stock AND game = 'emberfall'")
        late_rooms = await _rooms(site, LATECOMERS, apart=ARRIVAL_SECONDS)
        for table, condition in [("races_race", "true"), ("attempts_attempt", "mode = 'free'")]:
            shared = f"SELECT count(*) - count(DISTINCT puzzle_id) FROM {table} WHERE {condition}"
            assert site.sql(shared) == [(0,)], "a floor was dealt twice"
    assert version.is_release or len(second_floors) == CLIMBERS
    figures: Figures = {}
    for name, waits in {
        "A climb's start": climbs,
        "Its second floor": second_floors,
        "A room's start": rooms,
        "Past the stock, a climb": late_climbs,
        "Past the stock, a room": late_rooms,
    }.items():
        figures[f"{name}, median s"] = median(each.seconds for each in waits)
        figures[f"{name}, longest s"] = max(each.seconds for each in waits)
    late = late_climbs + late_rooms
    assert any(each.places for each in late), "nobody went past the stock"
    return figures | {
        "Past the stock, overtaken": _overtaken(late_climbs) + _overtaken(late_rooms),
        "Past the stock, not told their place": sum(None in each.places for each in late),
    }


def targets(old: Figures, new: Figures) -> list[Target]:
    most = {
        "A climb's start, median s": 1,
        "Its second floor, median s": 1,
        "A room's start, median s": 1,
        "Past the stock, overtaken": 0,
        "Past the stock, not told their place": 0,
    }
    return [Target(name, new[name], limit) for name, limit in most.items()]


def _overtaken(waits: Sequence[Wait]) -> int:
    served = [each.began + each.seconds for each in waits]
    return sum(at > min(served[n:]) + POLL_SECONDS for n, at in enumerate(served))


async def _crowd(count: int, visit: Callable[[int, asyncio.Barrier], Awaitable[None]]) -> None:
    """Each visitor gets ready, and then waits at the barrier for the others."""
    ready = asyncio.Barrier(count)
    await asyncio.gather(*(visit(number, ready) for number in range(count)))


@asynccontextmanager
async def _patiently() -> AsyncIterator[None]:
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield


async def _climbs(
    site: Site, count: int, apart: float = 0, goes_on: bool = False
) -> tuple[list[Wait], list[Wait]]:
    """The waits from pressing Start to the board, and from pressing Next floor to the next."""
    starts: list[Wait] = []
    second_floors: list[Wait] = []

    async def climb(number: int, ready: asyncio.Barrier) -> None:
        wait = Wait()
        async with Browser(site.url) as browser, _patiently():
            start_url = (await browser.get("/emberfall/")).attribute("data-start-url")
            await ready.wait()
            await asyncio.sleep(number * apart)
            starts.append(wait := Wait())
            while (answer := await browser.post(start_url)).status == 202:
                wait.places.append(answer.json().get("place"))
                await asyncio.sleep(RETRY_SECONDS)
            async with _open(browser, answer.json()["socket"], heartbeat=2) as socket:
                await _until(socket, lambda message: message["type"] == "snapshot")
                await socket.send_json({"type": "resume"})
                await _until(socket, lambda message: message.get("view"))
                wait.end()
                if goes_on:
                    await _clear_floor(site, socket, answer.json()["id"], wait.began)
                    second_floors.append(wait := Wait())
                    await _until(socket, lambda message: message.get("view", {}).get("floor") == 2)
        wait.end()

    await _crowd(count, climb)
    return starts, second_floors


async def _clear_floor(site: Site, socket: Socket, attempt_id: int, began: float) -> None:
    ((line,),) = site.sql(
        "SELECT line FROM puzzles_puzzle "
        "WHERE id = (SELECT puzzle_id FROM attempts_attempt WHERE id = ?)",
        attempt_id,
    )
    moves = [*json.loads(line), "next"]
    for number, move in enumerate(moves, 1):
        left = began + FLOOR_SECONDS - time.perf_counter()
        await asyncio.sleep(left / (len(moves) - number + 1))
        await socket.send_json({"type": "move", "n": number, "move": move})
        if move != "next":
            await _until(socket, lambda message: message["type"] == "ack")


async def _rooms(site: Site, count: int, apart: float = 0) -> list[Wait]:
    """The waits from a host's Start to the countdown."""
    starts: list[Wait] = []
    query = "" if site.version.is_release else "?changes&ticket"

    async def host(number: int, ready: asyncio.Barrier) -> None:
        async with Browser(site.url) as browser:
            await browser.get("/races/")
            form = {"track": "emberfall/floor", "name": f"Host {number}"}
            code = (await browser.post("/races/new/", data=form)).attribute("data-code")
            async with _open(browser, f"/ws/v1/rooms/{code}/{query}", heartbeat=8) as socket:
                room = await _until(socket, lambda message: message["type"] == "room")
                await ready.wait()
                await asyncio.sleep(number * apart)
                starts.append(wait := Wait())
                await socket.send_json({"type": "start", "race": 1})
                async with _patiently():
                    while not room["race"]:
                        news = await _until(socket, lambda x: x["type"] in ("room", "changes"))
                        room |= news if news["type"] == "room" else news.get("room", {})
                        if room["starts_by_itself_in_ms"] is not None:
                            wait.places.append(room.get("queue_place"))
                wait.end()

    await _crowd(count, host)
    return starts


@asynccontextmanager
async def _open(browser: Browser, path: str, heartbeat: float) -> AsyncIterator[Socket]:
    async def beat() -> None:
        while True:
            await asyncio.sleep(heartbeat)
            await socket.send_json({"type": "heartbeat"})

    async with await browser.open_socket(path) as socket:
        beating = asyncio.create_task(beat())
        try:
            yield socket
        finally:
            beating.cancel()


async def _until(socket: Socket, is_wanted: Callable[[Any], object]) -> Any:
    while True:
        message = await socket.receive_json()
        assert message["type"] != "error", message
        if is_wanted(message):
            return message
