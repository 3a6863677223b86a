"""A person who spends the evening in a room, racing again and again."""

import asyncio
import json
import re
import time
from typing import Any

from bench.chaos.connection import Connection, Message
from bench.chaos.player import Player
from bench.chaos.stage import Stage

ROOM_HEARTBEAT_SECONDS = 8
SECONDS_BETWEEN_CLICKS = 2


class Racer(Player):
    def __init__(self, stage: Stage, number: int) -> None:
        super().__init__(stage, number)
        self._code = ""
        self._seat = 0
        self._room: Message | None = None
        """As last told. None while there is no connection."""
        self._settings: Message | None = None
        self._tickets: dict[int, Message] = {}
        self._raced = self._own_result_seen = self._results_seen = 0
        self._clicked_at = 0.0
        self._connection = Connection(
            self.browser,
            lambda: f"/ws/v1/rooms/{self._code}/?changes&ticket",
            ROOM_HEARTBEAT_SECONDS,
            self._receive,
            self._lost_room,
        )

    def has_played_since(self, moment: float) -> bool:
        """Between races and in a countdown there is no move to make, so being there counts."""
        if super().has_played_since(moment):
            return True
        is_counting_down = bool(self._sessions) and self._sessions[-1].is_counting_down
        return self._room is not None and (is_counting_down or not self._is_in_race(self._room))

    async def open_room(self, track: str, on_daily: bool) -> str:
        room = await self.browser.post("/races/new/", name=self.name, track=track)
        self._code = room.path.split("/")[-2]
        if on_daily:
            shown = {"is_public": False, "spectators_see_boards": True}
            self._settings = {"track": track, "on_daily": True, **shown}
        return self._code

    async def join(self, code: str) -> None:
        await self.browser.post(f"/races/{code}/join/", name=self.name)
        self._code = code

    async def _pass_the_evening(self) -> None:
        connected = asyncio.create_task(self._connection.run())
        try:
            while not connected.done():
                if self._room and not await self._take_turn(self._room):
                    return
                await asyncio.wait([connected], timeout=0.25)
            self._stage.notes.surprises.append(f"a room closed with {connected.result()}")
        finally:
            connected.cancel()

    async def _take_turn(self, room: Message) -> bool:
        """Do what the room calls for, and say whether to stay."""
        race = room["race"]
        number = race["number"] if race else 0
        if self._is_in_race(room) and number > self._raced:
            self._raced = number
            await self._race(room["track"], number, race["on_daily"])
        elif room["phase"] == "racing" and self._is_out_early(room):
            self._own_result_seen = number
            await self.browser.get(f"/races/{self._code}/{number}/own/")
        elif room["phase"] == "results" and number > self._results_seen:
            self._results_seen = number
            await self.browser.get(f"/races/{self._code}/{number}/results/")
            await self.browser.post("/profile/badges/announce/")
        elif self._stage.midnight.is_set():
            return False
        elif room["phase"] in ("lobby", "results"):
            await self._get_going(room, number + 1)
        return True

    async def _race(self, track: str, number: int, on_daily: bool) -> None:
        ticket = self._tickets.get(number) or await self._ask_for_ticket(number)
        await self._play(ticket, f"{track} {self._code} {number}", is_race=not on_daily)

    async def _ask_for_ticket(self, number: int) -> Any:
        page = await self.browser.get(f"/races/{self._code}/{number}/table/")
        setup = re.search(r'id="play-setup"[^>]*>([^<]+)<', page.text)
        assert setup
        return json.loads(setup[1])["ticket"]

    async def _get_going(self, room: Message, number: int) -> None:
        seats = {seat["id"]: seat for seat in room["seats"]}
        if time.monotonic() - self._clicked_at < SECONDS_BETWEEN_CLICKS:
            return
        is_ready = [x["here"] and (x["ready"] or not room["on_daily"]) for x in seats.values()]
        if self._settings:
            settings, self._settings = self._settings, None
            await self._connection.send("configure", **settings)
        elif room["on_daily"] and not seats[self._seat]["ready"]:
            await self._connection.send("ready", ready=True)
        elif room["host"] == self._seat and all(is_ready):
            await self._connection.send("start", race=number)
        else:
            return
        self._clicked_at = time.monotonic()

    def _is_out_early(self, room: Message) -> bool:
        """And has yet to ask for their own result, as races/own-result.js does."""
        is_latest = self._raced == room["race"]["number"] > self._own_result_seen
        return is_latest and not self._is_in_race(room)

    def _is_in_race(self, room: Message) -> bool:
        lanes = room["race"]["lanes"] if room["race"] else []
        return any(x["seat"] == self._seat and x["outcome"] == "open" for x in lanes)

    async def _receive(self, message: Message) -> None:
        if message["type"] == "welcome":
            self._seat = message["seat"]
        elif message["type"] == "ticket":
            self._tickets[message["race"]] = message["ticket"]
        elif message["type"] == "room":
            self._hold(message)
        elif message["type"] == "changes" and self._room:
            self._hold(with_changes(self._room, message))

    def _hold(self, room: Message) -> None:
        self._room, race = room, room["race"]
        if race and all(lane["outcome"] != "open" for lane in race["lanes"]):
            for lane in race["lanes"]:
                key = (self._code, race["number"], lane["seat"])
                self._stage.notes.places.setdefault(key, lane["place"])

    def _lost_room(self) -> None:
        self._room = None
        self._lost()


def with_changes(room: Message, changes: Message) -> Message:
    """As races/changes.js does."""
    race = room["race"]
    if race:
        lanes = _merged(race["lanes"], changes.get("lanes", []), "seat")
        race = race | changes.get("race", {}) | {"lanes": lanes}
    seated = [seat for seat in room["seats"] if seat["id"] not in changes.get("unseated", [])]
    seats = _merged(seated, changes.get("seats", []), "id")
    return {**room, **changes.get("room", {}), "seats": seats, "race": race}


def _merged(rows: list[Message], changed: list[Message], key: str) -> list[Message]:
    by_key = {row[key]: row for row in rows}
    for fields in changed:
        by_key[fields[key]] = by_key.get(fields[key], {}) | fields
    return list(by_key.values())
