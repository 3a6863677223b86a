"""Each room that has a socket in this process: read once, encoded once, and sent to all."""

import asyncio
import logging
from datetime import datetime
from typing import Any

from django.db import Error as DatabaseFailure
from django.utils.translation import gettext as _

from hub import clock
from hub.attempts.progress import ProgressUpdate
from hub.live.background import CoalescedTask
from hub.live.consumers import BaseConsumer, fan_out
from hub.live.database import feeds_thread
from hub.live.messages import Close, Refusal
from hub.live.pubsub import pubsub
from hub.races import queries
from hub.races.actions import seats
from hub.races.messages import Progress
from hub.races.models import Phase, Seat, SeatStatus
from hub.races.spectators import SpectatorBoards
from hub.races.state import RoomState, load

logger = logging.getLogger(__name__)

REST_BETWEEN_READS = 0.1


class RoomFeed:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.opened_at = clock.now()
        self.sockets: dict[BaseConsumer, int] = {}
        """Each with its seat."""
        self.version = self._announced = -1
        self._state: RoomState | None = None
        self._told: tuple[Phase, bool] | None = None
        self._newcomers: dict[BaseConsumer, int] = {}
        self._is_news = False
        self._moved: set[int] = set()
        self._spectators = SpectatorBoards()
        self.reading = CoalescedTask(self._read, REST_BETWEEN_READS)
        # The only sender, so that nobody gets an older message after a newer one.
        self._sending = CoalescedTask(self._send)

    @property
    def seat_ids(self) -> list[int]:
        return [*self.sockets.values(), *self._newcomers.values()]

    def add(self, socket: BaseConsumer, seat_id: int) -> None:
        """The socket hears nothing until the room has been read again, with its seat in it."""
        self._newcomers[socket] = seat_id
        self.reading.schedule()

    def remove(self, socket: BaseConsumer) -> None:
        self.sockets.pop(socket, None)
        self._newcomers.pop(socket, None)
        self._spectators.forget(socket)

    def check_time(self, now: datetime) -> None:
        if self._newcomers or (self._state and self._state.is_overdue(now)):
            self.reading.schedule()
        elif self._state and _changed_by_time(self._state, now) != self._told:
            self._is_news = True
            self._sending.schedule()

    async def on_news(self, news: dict[str, Any]) -> None:
        if "updates" in news:
            for fields in news["updates"]:
                self._note(ProgressUpdate(*fields))
            if self._moved or self._spectators.has_news:
                self._sending.schedule()
        elif news["version"] > self.version:
            self._announced = max(self._announced, news["version"])
            if news["version"] == self.version + 1 and self._finish(*news.get("finish", [0])):
                self.version += 1
            else:
                self.reading.schedule()

    def _finish(self, attempt_id: int, *result: Any) -> bool:
        lane = self._state and self._state.lanes.get(attempt_id)
        if lane:
            lane.outcome, lane.finished_ms, lane.progress, lane.score = result
            self._is_news = True
            self._sending.schedule()
        return bool(lane)

    def _note(self, update: ProgressUpdate) -> None:
        state, key = self._state, update.attempt_id
        lane = state and state.lanes.get(key)
        if not state or not lane or lane.is_forfeit:
            return
        self._spectators.note(lane, update)
        if lane.is_open and update.log_length > state.log_lengths[key]:
            state.log_lengths[key] = update.log_length
            if (lane.progress, lane.score) != (update.progress, update.score):
                lane.progress, lane.score = update.progress, update.score
                self._moved.add(key)

    async def _read(self) -> None:
        waiting = list(self._newcomers)
        try:
            state = await feeds_thread.run(load, self.room_id, clock.now())
            if state and state.room.race:
                await self._spectators.prepare(state, clock.now())
        except (DatabaseFailure, Refusal) as error:
            logger.warning("Room %d could not be read: %s", self.room_id, error)
            return  # The presence check asks again.
        for socket in waiting:
            if socket in self._newcomers:
                self.sockets[socket] = self._newcomers.pop(socket)
        await self._close_unseated(state)
        if state:
            self._state, self.version, self._is_news = state, state.room.version, True
            for update in self._spectators.updates():  # They may be newer than what was read.
                self._note(update)
            self._sending.schedule()
            if self.version < self._announced:
                self._announced = self.version
                self.reading.schedule()

    async def _close_unseated(self, state: RoomState | None) -> None:
        for socket, seat_id in tuple(self.sockets.items()):
            seat = state and state.seats.get(seat_id)
            if not state or state.room.closed_at:
                await socket.close_with(Close.NOT_FOUND, _("This room has closed."))
            elif seat and seat.status == SeatStatus.REMOVED:
                await socket.close_with(
                    Close.FORBIDDEN, _("The host has removed you from this room.")
                )
            elif not seat or seat.status not in Seat.TAKEN or seat.player_id is None:
                await socket.close_with(Close.DONE)

    async def _send(self) -> None:
        state, now = self._state, clock.now()
        if state is None:
            return
        is_news, moved = self._is_news, [state.lanes[x] for x in self._moved if x in state.lanes]
        self._is_news, self._moved = False, set()
        if is_news:
            self._told = _changed_by_time(state, now)
            await fan_out(self.sockets, state.news(now))
            await self._spectators.admit(self.sockets, state, now)
        elif moved:
            await fan_out(self.sockets, Progress([(x.seat_id, x.progress, x.score) for x in moved]))
        await self._spectators.send()


def _changed_by_time(state: RoomState, now: datetime) -> tuple[Phase, bool]:
    """The parts of the room's news that change with nothing being stored."""
    return state.room.phase(now), state.can_call_off(now)


TICK_SECONDS = 0.25
PRESENCE_SECONDS = 3.0


class RoomFeeds:
    def __init__(self) -> None:
        self._feeds: dict[str, RoomFeed] = {}
        self._polling = CoalescedTask(self._poll)
        self._checking_presence = CoalescedTask(self._check_presence)

    def add(self, socket: BaseConsumer, seat: Seat) -> None:
        topic = seat.room.topic
        if topic not in self._feeds:
            self._feeds[topic] = RoomFeed(seat.room_id)
            pubsub.subscribe(topic, self._feeds[topic].on_news)
            self._polling.schedule()
        self._feeds[topic].add(socket, seat.pk)

    def remove(self, socket: BaseConsumer, seat: Seat) -> None:
        topic = seat.room.topic
        feed = self._feeds[topic]
        feed.remove(socket)
        if not feed.seat_ids:
            pubsub.unsubscribe(topic, feed.on_news)
            del self._feeds[topic]

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        called_at = loop.time()
        while self._feeds:
            now = clock.now()
            for feed in self._feeds.values():
                feed.check_time(now)
            if loop.time() - called_at >= PRESENCE_SECONDS:
                called_at = loop.time()
                self._checking_presence.schedule()
            await asyncio.sleep(TICK_SECONDS)

    async def _check_presence(self) -> None:
        """Report on our sockets, and catch any change whose announcement was lost."""
        feeds, now = list(self._feeds.values()), clock.now()
        seat_ids = [seat_id for feed in feeds for seat_id in feed.seat_ids]
        # After a restart or an outage, everyone gets time to come back before being judged away.
        judged = [feed.room_id for feed in feeds if now - feed.opened_at > seats.PATIENCE]
        try:
            await feeds_thread.run(seats.mark_present, seat_ids, judged, now)
            versions = await feeds_thread.run(queries.versions, [feed.room_id for feed in feeds])
        except (DatabaseFailure, Refusal) as error:
            logger.warning("The rooms' presence check failed: %s", error)
            for feed in feeds:
                feed.opened_at = now
            return
        for feed in feeds:
            if versions.get(feed.room_id) != feed.version:
                feed.reading.schedule()


room_feeds = RoomFeeds()
