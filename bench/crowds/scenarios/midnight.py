"""Everyone comes for the new Daily at once, taps straight through to it, and solves it."""

import asyncio
import json
import random
import time
from contextlib import suppress
from datetime import timedelta

from bench.crowds.browser import Browser, Page
from bench.crowds.figures import Figures, Target, percentile
from bench.crowds.site import Site, running_site
from bench.crowds.solver import Notes, Solver, connect, receive
from bench.crowds.versions import Version
from bench.sockets.script import moves_for
from tests.support.clocks import NOON

PLAYERS = 500
ARRIVAL_SECONDS = 10
TITLE = f"{PLAYERS} accounts arrive over {ARRIVAL_SECONDS} s at midnight"
MIDNIGHT = NOON + timedelta(hours=12)
DAY = MIDNIGHT.date()
CROWD_HEARTBEAT_SECONDS = 10

CPU = "CPU ms a player"
BOARD = "To the board, p99 s"
FAILED = "Failed handshakes"


async def measure(version: Version) -> Figures:
    with running_site(version, "campfires,emberfall") as site:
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
        watching = asyncio.create_task(watch_the_crowd(browser, page, notes))
        ticket = (await browser.post(page.attribute("data-start-url"))).json()
        solver = Solver(browser, ticket["socket"], moves, notes)
        await solver.solve()
        await load(browser, ticket["result"])
        await browser.post(page.attribute("data-badges-url"))
        watching.cancel()
        await load(browser, f"/leaderboards/campfires/medium/{DAY}/")
    return solver.board_at - arrived_at


async def load(browser: Browser, path: str) -> Page:
    page = await browser.get(path)
    if page.status != 200:
        raise RuntimeError(f"{path} answered {page.status}")
    return page


async def watch_the_crowd(browser: Browser, page: Page, notes: Notes) -> None:
    """As races/crowd.js does: ghosts are asked for at first, and at each finish until there are."""
    has_ghosts, asking = False, set()

    async def ask_for_ghosts() -> None:
        nonlocal has_ghosts
        has_ghosts = bool((await load(browser, page.attribute("data-ghosts-url"))).json()["ghosts"])

    try:
        while True:
            socket, message = await connect(browser, page.attribute("data-socket"), notes)
            latest, beaten_at = None, time.monotonic()
            with suppress(OSError):
                async with socket:
                    while True:
                        finishes = [each["attempt"] for each in message.get("finishes", [])[:1]]
                        if message["type"] == "crowd" and finishes != latest:
                            latest = finishes
                            if not has_ghosts:
                                asking.add(asyncio.create_task(ask_for_ghosts()))
                        if time.monotonic() - beaten_at > CROWD_HEARTBEAT_SECONDS:
                            beaten_at = time.monotonic()
                            await socket.send_str('{"type":"heartbeat"}')
                        message = await receive(socket, 2 * CROWD_HEARTBEAT_SECONDS)
    finally:
        for task in asking:
            task.cancel()
