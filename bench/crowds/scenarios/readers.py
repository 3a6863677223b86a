"""Leaderboard pages stay open while results come in, and a visitor asks for the hub.

Every reader is signed in and has a result. Every finish beats them all, so it changes the first
page and each reader's rank. Half read the page of all tracks, and half that of the day.
"""

import asyncio
import json
import random
import re
import time
from contextlib import suppress
from typing import Any

import aiohttp

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target, percentile
from bench.crowds.site import Site, running_site
from bench.crowds.solver import Notes, Socket, Solver, connect, receive
from bench.crowds.versions import Version
from tests.support.clocks import TODAY

FEW, MANY = 30, 300
FINISH_SECONDS = 2
TITLE = f"{MANY} leaderboard pages open, a finish every {FINISH_SECONDS} s"
TRACK = "campfires/medium"
PAGES = ["/leaderboards/", f"/leaderboards/{TRACK}/{TODAY}/"]
SOLVING_SECONDS, OPENING_SECONDS, SETTLING_SECONDS = 10, 5, 3
CPU_SECONDS = 20
"""A whole heartbeat, so that every reader's is counted once."""
VISITING_SECONDS, PATIENCE_SECONDS = 6, 15
RUN_SECONDS = 2 * (OPENING_SECONDS + SETTLING_SECONDS) + 3 * (CPU_SECONDS + VISITING_SECONDS)
FINISHERS = RUN_SECONDS // FINISH_SECONDS + 1
HEARTBEAT_SECONDS, RELEASE_HEARTBEAT_SECONDS = 20, 10
OWN_RANK = re.compile(r'class="own".*?class="rank[^>]*>(\d+)<', re.DOTALL)

MEDIAN, P95 = "The hub with {} readers, median ms", "The hub with {} readers, p95 ms"
CPU = "CPU ms a second with {} readers"
WRONG = "Readers left with a wrong rank"


class Reader:
    """One open page, as each version's leaderboards-page.js keeps it."""

    def __init__(self, site: Site, cookies: dict[str, str], path: str) -> None:
        self.rank = 0
        self._site = site
        self._cookies = cookies
        self._path = path
        self._has_timer = False

    async def read(self) -> None:
        await asyncio.sleep(random.uniform(0, OPENING_SECONDS))
        async with Browser(self._site.url, self._cookies) as browser, asyncio.TaskGroup() as tasks:
            page = await browser.get(self._path)
            self._show(page.text)
            is_release = self._site.version.is_release
            address = "/ws/v1/leaderboards/" if is_release else page.attribute("data-socket")
            pulse = RELEASE_HEARTBEAT_SECONDS if is_release else HEARTBEAT_SECONDS
            while True:
                socket, message = await connect(browser, address, Notes())
                beating = tasks.create_task(beat(socket, pulse))
                with suppress(OSError):
                    while True:
                        if message["type"] == "table" and message["own"]:
                            self._show(message["own"]["html"])
                        elif message["type"] == "changed" and not self._has_timer:
                            self._has_timer = True
                            tasks.create_task(self._fetch_again(browser))
                        message = await receive(socket, 2 * pulse)
                beating.cancel()

    async def _fetch_again(self, browser: Browser) -> None:
        await asyncio.sleep(random.random())
        self._has_timer = False
        with suppress(aiohttp.ClientError):
            self._show((await browser.get(self._path)).text)

    def _show(self, html: str) -> None:
        if found := OWN_RANK.search(html):
            self.rank = int(found[1])


async def beat(socket: Socket, seconds: float) -> None:
    with suppress(OSError):
        while True:
            await asyncio.sleep(seconds)
            await socket.send_str('{"type":"heartbeat"}')


async def measure(version: Version) -> Figures:
    with running_site(version, "campfires,emberfall", FIRESIDE_POOL_DEPTH="6") as site:
        jars = site.arrange("accounts", count=MANY, password="toast & tea", prefix="reader")
        site.arrange("results", track=TRACK, prefix="reader")
        finishers = site.arrange("accounts", count=FINISHERS, password="toast & tea")
        tickets = [await press_start(site, jar) for jar in finishers]
        readers = [Reader(site, jar, PAGES[number % 2]) for number, jar in enumerate(jars)]
        moves = fires(site)
        reading: list[asyncio.Task[None]] = []
        await site.settle()
        solving = [
            asyncio.create_task(finish(site, jar, ticket, moves, number * FINISH_SECONDS))
            for number, (jar, ticket) in enumerate(zip(finishers, tickets, strict=True))
        ]
        await asyncio.sleep(SOLVING_SECONDS)
        figures = await watch(site, 0)
        for count in (FEW, MANY):
            reading += [asyncio.create_task(each.read()) for each in readers[len(reading) : count]]
            await asyncio.sleep(OPENING_SECONDS + SETTLING_SECONDS)
            figures |= await watch(site, count)
        await asyncio.sleep(2 * FINISH_SECONDS)
        figures |= audit(site, readers)
        for task in (*solving, *reading):
            task.cancel()
        for outcome in await asyncio.gather(*solving, *reading, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
    return figures


def targets(old: Figures, new: Figures) -> list[Target]:
    def times_idle(figure: str) -> float:
        return new[figure.format(MANY)] / new[figure.format(0)]

    growth = new[CPU.format(MANY)] / new[CPU.format(FEW)]
    return [
        Target("The hub's median, as a multiple of that with no readers", times_idle(MEDIAN), 2),
        Target("The hub's p95, likewise", times_idle(P95), 2),
        Target(f"CPU with {MANY} readers, as a multiple of that with {FEW}", growth, 2),
        Target(WRONG, new[WRONG], 0),
        Target("Finishes that were not stored", FINISHERS - new["Finishes"], 0),
    ]


def fires(site: Site) -> list[str]:
    [(line,)] = site.sql(
        "SELECT line FROM puzzles_puzzle JOIN dailies_daily ON puzzle_id = puzzles_puzzle.id "
        "WHERE date = ? AND track = ?",
        str(TODAY),
        TRACK,
    )
    return list(json.loads(line))


async def press_start(site: Site, cookies: dict[str, str]) -> Any:
    async with Browser(site.url, cookies) as browser:
        page = await browser.get("/campfires/daily/medium/")
        return (await browser.post(page.attribute("data-start-url"))).json()


async def finish(
    site: Site, cookies: dict[str, str], ticket: Any, moves: list[str], delay: float
) -> None:
    await asyncio.sleep(delay)
    async with Browser(site.url, cookies) as browser:
        await Solver(browser, ticket["socket"], moves, Notes()).solve()


async def watch(site: Site, readers: int) -> Figures:
    """Take the CPU first, then send a new visitor every 50 ms. The patience caps a wait."""

    async def visit(delay: float) -> float:
        await asyncio.sleep(delay)
        began = time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS), Browser(site.url) as browser:
                if (await browser.get("/")).status != 200:
                    raise RuntimeError("the hub failed")
        return 1000 * (time.perf_counter() - began)

    before = site.cpu_seconds()
    await asyncio.sleep(CPU_SECONDS)
    cpu_seconds = site.cpu_seconds() - before
    waits = await asyncio.gather(*(visit(n / 20) for n in range(20 * VISITING_SECONDS)))
    return {
        MEDIAN.format(readers): percentile(waits, 50),
        P95.format(readers): percentile(waits, 95),
        CPU.format(readers): 1000 * cpu_seconds / CPU_SECONDS,
    }


def audit(site: Site, readers: list[Reader]) -> Figures:
    """Compare what each page shows with a plain count of better times."""
    times = dict(
        site.sql(
            "SELECT username, elapsed_ms / 100 FROM leaderboards_score "
            "JOIN accounts_player ON id = player_id WHERE listed"
        )
    )
    ranks = [1 + sum(x < times[f"reader{n}"] for x in times.values()) for n in range(MANY)]
    return {
        "Finishes": len(times) - MANY,
        WRONG: sum(reader.rank != rank for reader, rank in zip(readers, ranks, strict=True)),
    }
