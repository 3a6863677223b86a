"""A person who plays the Dailies one after another, and then free boards."""

import asyncio
import random
from contextlib import suppress
from typing import Any

from bench.chaos.browser import Browser
from bench.chaos.connection import Connection, Message
from bench.chaos.notes import Told
from bench.chaos.session import Session
from bench.chaos.stage import Stage
from bench.crowds.browser import Page

FEED_HEARTBEAT_SECONDS = 10
SECONDS_A_REQUEST = 0.02


class Player:
    def __init__(self, stage: Stage, number: int) -> None:
        self.name = f"camper{number}"
        self.browser = Browser(stage.cluster.url, stage.notes)
        self.new_day: Session | None = None
        self._stage = stage
        self._has_account = number % 2 == 0
        self._sessions: list[Session] = []
        self._tasks = asyncio.TaskGroup()

    def has_played_since(self, moment: float) -> bool:
        return any(session.acked_at > moment for session in self._sessions)

    async def arrive(self) -> None:
        await self.browser.get("/races/")
        if self._has_account:
            await self.browser.post(
                "/accounts/signup/", username=self.name, password1="toast & tea"
            )

    async def live(self) -> None:
        async with self._tasks:
            self._tasks.create_task(self._pass_the_evening())
            await self._stage.midnight.wait()
            await self._play_daily(self._stage.plan.dailies[0], is_new_day=True)

    async def _pass_the_evening(self) -> None:
        tracks = random.sample(self._stage.plan.dailies, len(self._stage.plan.dailies))
        while not self._stage.midnight.is_set():
            if tracks:
                await self._play_daily(tracks.pop())
            else:
                ticket = (await self.browser.post("/campfires/start/?level=hard")).json()
                await self._play(ticket, ticket["token"])

    async def _play_daily(self, track: str, is_new_day: bool = False) -> None:
        await self.browser.get("/")
        page = await self.browser.get(daily_path(track))
        if self._stage.midnight.is_set() and not is_new_day:
            return
        start = page.attribute("data-start-url")
        watching = self._tasks.create_task(self._watch_the_crowd(page))
        try:
            if ticket := await self.browser.start(start):
                await self._play(ticket, start, is_new_day=is_new_day)
                day = start.split("/")[-3]
                self._tasks.create_task(self._read(f"/leaderboards/{track}/{day}/"))
        finally:
            watching.cancel()

    async def _watch_the_crowd(self, page: Page) -> None:
        """As races/crowd.js does, it asks for ghosts after each new finish until it has some."""
        wants_ghosts, latest = True, None

        async def ask_for_ghosts(wait: float) -> None:
            nonlocal wants_ghosts
            await asyncio.sleep(wait)
            answer = await self.browser.get(page.attribute("data-ghosts-url"))
            wants_ghosts = not answer.json()["ghosts"]

        async def hear(message: Message) -> None:
            nonlocal wants_ghosts, latest
            if message["type"] != "crowd":
                return
            before, latest = latest, message["finishes"][:1]
            if wants_ghosts and latest and latest != before:
                wants_ghosts = False
                spread = 0 if before is None else message["solving"] * SECONDS_A_REQUEST
                self._tasks.create_task(ask_for_ghosts(random.uniform(0, spread)))

        path = page.attribute("data-socket")
        await Connection(self.browser, lambda: path, FEED_HEARTBEAT_SECONDS, hear, self._lost).run()

    async def _read(self, leaderboard: str) -> None:
        """In a second window, so that no time spent reading is taken for an outage."""
        path = (await self.browser.get(leaderboard)).attribute("data-socket")
        feed = Connection(self.browser, lambda: path, FEED_HEARTBEAT_SECONDS, None, self._lost)
        with suppress(TimeoutError):
            code = await asyncio.wait_for(feed.run(), self._stage.plan.reading_seconds)
            self._stage.notes.surprises.append(f"a leaderboard closed with {code}")

    def _lost(self) -> None:
        self._stage.notes.events["sockets lost"] += 1

    async def _play(
        self, ticket: dict[str, Any], board: str, *, is_race: bool = False, is_new_day: bool = False
    ) -> None:
        stage = self._stage
        stage.notes.attempts[ticket["id"]] = Told(await stage.winning_moves(ticket["id"], board))
        is_untimed = "emberfall" in board
        self._sessions.append(Session(self.browser, ticket, stage.notes, is_race or is_untimed))
        if is_new_day:
            self.new_day = self._sessions[-1]
        await self._sessions[-1].play(stage.seconds_a_move)
        if ticket["result"]:
            await self.browser.post(ticket["result"])  # The card, which also announces badges.


def daily_path(track: str) -> str:
    game, level = track.split("/")
    return f"/{game}/daily/{level}/" if game == "campfires" else f"/{game}/daily/"
