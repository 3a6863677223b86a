"""An editor takes the largest file through every step at the desk, while others play."""

# ruff: noqa: ASYNC110 - it polls another process, as the desk's page does.

import asyncio
import re
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from typing import Any

from aiohttp import ClientWebSocketResponse, FormData

from bench.crowds.browser import Browser, Page
from bench.crowds.figures import Figures, Target
from bench.crowds.site import Site, running_site
from bench.crowds.versions import Version

TITLE = "A 5 MB import of 120,000 boards"
BOARDS = 120_000
DIFFERENT = 1500
PROVED = 1000
"""Proving them all takes many minutes, each like the first."""
PLAYERS = 10
THINKING_SECONDS = 0.1
POLL_SECONDS = 1  # As review-page.js waits.
STEPS = ["idle", "upload", "reading", "proving", "listing", "accepting", "discarding"]


class Players:
    """Each marks and wipes a square, and notes the wait under the step in which it began."""

    def __init__(self) -> None:
        self.step: str | None = "idle"
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.not_saved = 0

    async def play(self, socket: ClientWebSocketResponse[Any]) -> int:
        """Return how many moves were acknowledged."""
        await socket.receive_json()
        await socket.send_json({"type": "resume"})
        await socket.receive_json()
        number = 0
        while step := self.step:
            number, began = number + 1, time.perf_counter()
            move = {"type": "move", "n": number, "move": "ash 0" if number % 2 else "wipe 0"}
            await socket.send_json(move)
            while (reply := await socket.receive_json())["type"] != "ack":
                if reply["type"] == "error":
                    assert reply["code"] == "not_saved", reply
                    self.not_saved += 1
                else:
                    is_running = reply["clock"]["state"] == "running"
                    await socket.send_json(move if is_running else {"type": "resume"})
            self.waits[step].append(time.perf_counter() - began)
            await asyncio.sleep(THINKING_SECONDS)
        return number


async def measure(version: Version) -> Figures:
    players = Players()
    with running_site(version) as site:
        file = site.folder / "boards.txt"
        cookies = site.arrange("editor", file=str(file), boards=BOARDS, different=DIFFERENT)
        async with AsyncExitStack() as browsers:
            sockets = [
                await _start(await browsers.enter_async_context(Browser(site.url)))
                for _ in range(PLAYERS)
            ]
            await site.settle()
            playing = asyncio.gather(*map(players.play, sockets))
            await asyncio.sleep(2)
            editor = await browsers.enter_async_context(Browser(site.url, cookies))
            figures = await _edit(site, editor, file.read_bytes(), players)
            players.step = None
            acknowledged = sum(await playing)
        assert site.sql("SELECT sum(last_move) FROM attempts_attempt") == [(acknowledged,)]
    longest = {step: max(players.waits[step], default=0) * 1000 for step in STEPS}
    return {
        "Moves": acknowledged,
        "Moves not saved at first": players.not_saved,
        "Longest move, ms": max(longest.values()),
        **{f"… {step}": ms for step, ms in longest.items()},
        **figures,
    }


def targets(old: Figures, new: Figures) -> list[Target]:
    most = {"Longest move, ms": 250, "Moves not saved at first": 0}
    return [Target(name, new[name], limit) for name, limit in most.items()]


async def _start(browser: Browser) -> ClientWebSocketResponse[Any]:
    await browser.get("/campfires/")
    while (answer := await browser.post("/campfires/start/?level=easy")).status == 202:
        await asyncio.sleep(POLL_SECONDS)
    return await browser.open_socket(answer.json()["socket"])


async def _edit(site: Site, editor: Browser, content: bytes, players: Players) -> Figures:
    async def count(condition: str = "true") -> int:
        query = f"SELECT count(*) FROM review_candidate WHERE {condition}"
        return int((await asyncio.to_thread(site.sql, query))[0][0])

    form = _form(await editor.get("/admin/imports/"), ("game", "campfires"))
    form.add_field("file", content, filename="boards.txt")
    players.step, began = "upload", time.perf_counter()
    page = await editor.post("/admin/imports/", data=form)

    players.step = "reading"
    while "Reading the file" in (await editor.get(page.path)).text:
        await asyncio.sleep(POLL_SECONDS)
    read_at = time.perf_counter()
    assert await count() == BOARDS

    players.step = "proving"
    while (proved := await count("fitness != 'waiting'")) < PROVED:
        await asyncio.sleep(POLL_SECONDS)
        await editor.get(page.path)
    figures = {
        "To read the file, s": read_at - began,
        "Boards proved a second": proved / (time.perf_counter() - read_at),
    }

    players.step = "listing"
    for query in ["?page=1200", "?only=unfit", "?only=used", "?only=fit"]:
        listed = await editor.get(page.path + query)

    players.step = "accepting"
    ticked = re.findall(r'name="(ticked)" value="(\d+)"', listed.text)
    await editor.post(f"{page.path}free-play/", data=_form(listed, *ticked))
    assert await count("fitness = 'used'") == len(ticked) == 100

    players.step, began = "discarding", time.perf_counter()
    await editor.post(f"{page.path}discard/", data=_form(listed))
    while await count() > len(ticked):
        await asyncio.sleep(POLL_SECONDS)
    return figures | {"To delete the rest, s": time.perf_counter() - began}


def _form(page: Page, *fields: tuple[str, str]) -> FormData:
    token = re.findall(r'name="(csrfmiddlewaretoken)" value="(\w+)"', page.text)[0]
    return FormData([token, *fields])
