"""Everyone comes for the new Daily at once, taps straight through to it, and solves it."""

import asyncio
import json
import random
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from bench.crowds.browser import Browser, Page
from bench.crowds.figures import Figures, Target, percentile
from bench.crowds.site import Site, running_site
from bench.crowds.solver import Notes, Socket, Solver, connect, receive
from bench.crowds.versions import Version
from bench.sockets.script import moves_for
from tests.support.clocks import NOON

PLAYERS = 500
ARRIVAL_SECONDS = 10
TITLE = f"{PLAYERS} accounts arrive over {ARRIVAL_SECONDS} s at midnight"
MIDNIGHT = NOON + timedelta(hours=12)
DAY = MIDNIGHT.date()
CROWD_HEARTBEAT_SECONDS = 10
SECONDS_A_REQUEST = 0.02
USUAL_ANSWER_SECONDS, WAIT_PER_ANSWER, LONGEST_WAIT_SECONDS = 0.1, 10, 10

CPU = "CPU ms a player"
BOARD = "To the board, p99 s"
FAILED = "Failed handshakes"


async def measure(version: Version) -> Figures:
    with running_site(version, "campfires,emberfall", FIRESIDE_POOL_DEPTH="6") as site:
        jars = site.arrange("accounts", count=PLAYERS, password="toast & tea")
        [(spec,)] = site.sql(
            "SELECT spec FROM puzzles_puzzle JOIN dailies_daily ON puzzle_id = puzzles_puzzle.id "
            "WHERE date = ? AND track = 'campfires/medium'",
            str(DAY),
        )
        await visit_in_the_evening(site, jars[0])
        await site.settle()
        site.set_time(MIDNIGHT)
        notes, chance, before = Notes(), random.Random(1), site.cpu_seconds()
        visits = [
            visit(site, jar, moves_for(json.loads(spec), chance), chance.random(), notes)
            for jar in jars
        ]
        waits = await asyncio.gather(*visits)
        cpu_seconds = site.cpu_seconds() - before
        [(solved,)] = site.sql("SELECT count(*) FROM attempts_attempt WHERE outcome = 'won'")
    if solved != PLAYERS:
        raise RuntimeError(f"{solved} of {PLAYERS} solves were verified")
    return {
        CPU: 1000 * cpu_seconds / PLAYERS,
        "To the board, median s": percentile(waits, 50),
        BOARD: percentile(waits, 99),
        FAILED: notes.failed_handshakes,
        "Play sockets given up as quiet": notes.sockets_given_up,
        "Slowest move, s": max(notes.ack_seconds),
    }


def targets(old: Figures, new: Figures) -> list[Target]:
    return [
        Target("CPU, as a share of the release's", new[CPU] / old[CPU], 1 / 3),
        Target(BOARD, new[BOARD], 3),
        Target(FAILED, new[FAILED], 0),
    ]


async def visit_in_the_evening(site: Site, cookies: dict[str, str]) -> None:
    """At midnight a server has been up for a while, and has loaded its templates."""
    async with Browser(site.url, cookies) as browser:
        for path in ("/", "/campfires/daily/medium/", "/leaderboards/"):
            await load(browser, path)


async def visit(
    site: Site, cookies: dict[str, str], moves: list[str], when: float, notes: Notes
) -> float:
    """Return the seconds from asking for the hub to having the board."""
    await asyncio.sleep(when * ARRIVAL_SECONDS)
    async with Browser(site.url, cookies) as browser:
        arrived_at = time.perf_counter()
        await load(browser, "/")
        page = await load(browser, "/campfires/daily/medium/")
        watching = asyncio.create_task(Crowd(browser, page, site.version).watch(notes))
        ticket = (await browser.post(page.attribute("data-start-url"))).json()
        solver = Solver(browser, ticket["socket"], moves, notes)
        await solver.solve()
        if site.version.is_release:
            await load(browser, ticket["result"])
            await browser.post(page.attribute("data-badges-url"))
        else:
            expect_success(await browser.post(ticket["result"]))
        watching.cancel()
        board = await load(browser, f"/leaderboards/campfires/medium/{DAY}/")
        feed = "/ws/v1/leaderboards/" if site.version.is_release else board.attribute("data-socket")
        socket, _ = await connect(browser, feed, notes)  # Each glances at it, and leaves.
        await socket.close()
    return solver.board_at - arrived_at


async def load(browser: Browser, path: str) -> Page:
    return expect_success(await browser.get(path))


def expect_success(page: Page) -> Page:
    if page.status != 200:
        raise RuntimeError(f"{page.path} answered {page.status}")
    return page


class Crowd:
    """The panel of others on the Daily, as each version's races/crowd.js works it."""

    def __init__(self, browser: Browser, page: Page, version: Version) -> None:
        self._browser = browser
        self._page = page
        self._is_release = version.is_release
        self._has_ghosts = False
        self._asking: set[asyncio.Task[None]] = set()

    async def watch(self, notes: Notes) -> None:
        if not self._is_release:
            slowness = max(0, self._page.seconds - USUAL_ANSWER_SECONDS)
            await asyncio.sleep(min(WAIT_PER_ANSWER * slowness, LONGEST_WAIT_SECONDS))
        try:
            while True:
                socket, first = await connect(
                    self._browser, self._page.attribute("data-socket"), notes
                )
                with suppress(OSError):
                    async with socket:
                        await self._listen(socket, first)
        finally:
            for task in self._asking:
                task.cancel()

    async def _listen(self, socket: Socket, message: Any) -> None:
        latest, is_first, beaten_at = None, True, time.monotonic()
        while True:
            if message["type"] == "crowd":
                newest = next((each["attempt"] for each in message["finishes"]), None)
                if not self._has_ghosts and (newest != latest or (is_first and self._is_release)):
                    self._ask_for_ghosts(0 if is_first else message["solving"])
                latest, is_first = newest, False
            if time.monotonic() - beaten_at > CROWD_HEARTBEAT_SECONDS:
                beaten_at = time.monotonic()
                await socket.send_str('{"type":"heartbeat"}')
            message = await receive(socket, 2 * CROWD_HEARTBEAT_SECONDS)

    def _ask_for_ghosts(self, people: int) -> None:
        if self._is_release or not self._asking:
            wait = 0 if self._is_release else random.random() * people * SECONDS_A_REQUEST
            task = asyncio.create_task(self._fetch_ghosts(wait))
            self._asking.add(task)
            task.add_done_callback(self._asking.discard)

    async def _fetch_ghosts(self, wait: float) -> None:
        await asyncio.sleep(wait)
        found = await load(self._browser, self._page.attribute("data-ghosts-url"))
        self._has_ghosts = bool(found.json()["ghosts"])
