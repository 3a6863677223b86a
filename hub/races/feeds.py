"""Each room that has a socket in this process: read once, encoded once, and sent to all."""

import asyncio
import logging
from datetime import datetime
from time import monotonic
from typing import Any

from django.db import Error as DatabaseFailure
from django.utils.translation import gettext as _

from hub import clock
from hub.attempts.progress import ProgressUpdate
from hub.live.background import CoalescedTask
from hub.live.consumers import BaseConsumer, fan_out
from hub.live.database import feeds_thread, with_database
from hub.live.messages import Close, Refusal
from hub.live.pubsub import pubsub
from hub.races import queries
from hub.races.actions import seats
from hub.races.listeners import Listener, Listeners
from hub.races.messages import Progress
from hub.races.models import Lane, Room, Seat, SeatStatus
from hub.races.spectators import Delivery, SpectatorBoards
from hub.races.state import RoomState, load
from hub.races.tickets import RaceTickets, issue_tickets

logger = logging.getLogger(__name__)

REST_BETWEEN_READS = 0.1
BOARDS_SECONDS = 1.0
"""The least time between two showings of the racers' boards, unless the room itself changes."""


class RoomFeed:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.opened_at = clock.now()
        self.version = self._announced = -1
        self._state: RoomState | None = None
        self._tickets: RaceTickets | None = None
        self._boards = SpectatorBoards()
        self._listeners = Listeners(self._boards)
        self._newcomers: dict[BaseConsumer, Listener] = {}
        self._told: object = None
        self._steady_until: datetime | None = None
        self._is_news = self._boards_changed = False
        self._boards_due = 0.0
        self._moved: dict[int, Lane] = {}
        self.reading = CoalescedTask(self._read, REST_BETWEEN_READS)
        # The only sender, so that nobody gets an older message after a newer one. Each room has
        # its own, since under some servers a send waits for a client that has stopped reading.
        self._sending = CoalescedTask(self._send)

    @property
    def listeners(self) -> list[Listener]:
        return [*self._listeners.sockets.values(), *self._newcomers.values()]

    @property
    def present_seats(self) -> set[int]:
        """A big screen is nobody, but a host who runs the room from one must stay its host."""
        listeners, state = self.listeners, self._state
        present = {x.seat_id for x in listeners if x.seat_id}
        host = state and state.seats.get(state.room.host_id or 0)
        if host and host.player_id and any(x.viewer_id == host.player_id for x in listeners):
            present.add(host.pk)
        return present

    def add(self, socket: BaseConsumer, listener: Listener) -> None:
        """The socket hears nothing until the room has been read again, with its seat in it."""
        self._newcomers[socket] = listener
        self.reading.schedule()

    def remove(self, socket: BaseConsumer) -> None:
        self._newcomers.pop(socket, None)
        self._listeners.remove(socket)

    def check_time(self, now: datetime) -> None:
        if self._are_boards_due:
            self._sending.schedule()
        if self._newcomers:
            self.reading.schedule()
        elif not self._state or (self._steady_until and now < self._steady_until):
            return
        elif self._state.is_overdue(now):
            self.reading.schedule()
        elif _changed_by_time(self._state, now) != self._told:
            self._note_news()
        else:
            self._steady_until = self._state.steady_until(now)

    async def on_news(self, news: dict[str, Any]) -> None:
        if "updates" in news:
            for fields in news["updates"]:
                self._note(ProgressUpdate(*fields))
            if self._moved or self._are_boards_due:
                self._sending.schedule()
        elif (version := news["version"]) > max(self.version, self._announced):
            self._announced = version
            if version == self.version + 1 and self._finish(news.get("finishes", [])):
                self.version = version
            else:
                self.reading.schedule()

    @property
    def _are_boards_due(self) -> bool:
        is_wanted = self._boards_changed and self._listeners.is_watched
        return is_wanted and monotonic() >= self._boards_due

    def _note_news(self) -> None:
        self._is_news, self._steady_until = True, None
        self._sending.schedule()

    def _finish(self, finishes: list[list[Any]]) -> bool:
        """Close lanes without reading the room, if that can be done."""
        lanes = self._state.lanes if self._state else {}
        if not finishes or any(attempt_id not in lanes for attempt_id, *_result in finishes):
            return False
        for attempt_id, *result in finishes:
            lane = lanes[attempt_id]
            lane.outcome, lane.finished_ms, lane.progress, lane.score = result
        self._note_news()
        return True

    def _note(self, update: ProgressUpdate) -> None:
        state, key = self._state, update.attempt_id
        lane = state and state.lanes.get(key)
        if not state or not lane or lane.is_forfeit:
            return
        # Play on a Daily can outlast its race, and must not show among the next race's boards.
        if state.room.race and state.room.race.number == self._boards.race:
            self._boards.note(lane, update)
            self._boards_changed = True
        if lane.is_open and update.log_length > state.log_lengths[key]:
            state.log_lengths[key] = update.log_length
            if (lane.progress, lane.score) != (update.progress, update.score):
                lane.progress, lane.score = update.progress, update.score
                self._moved[key] = lane

    async def _read(self) -> None:
        waiting = list(self._newcomers)
        try:
            state = await feeds_thread.run(load, self.room_id, clock.now())
            if state and state.room.race:
                await self._boards.prepare(state, clock.now())
            tickets = await self._tickets_for(state.room) if state else None
        except (DatabaseFailure, Refusal) as error:
            logger.warning("Room %d could not be read: %s", self.room_id, error)
            return  # The presence check asks again.
        arrived = {x: self._newcomers[x] for x in waiting if x in self._newcomers}
        await _close_unseated(self._listeners.sockets | arrived, state)
        for socket in arrived:
            if socket in self._newcomers:
                self._listeners.sockets[socket] = self._newcomers.pop(socket)
        if state:
            self._state, self._tickets, self.version = state, tickets, state.room.version
            for update in tuple(self._boards.latest.values()):  # They may be newer than the state.
                self._note(update)
            self._note_news()
            if self.version < self._announced:
                self._announced = self.version
                self.reading.schedule()

    async def _tickets_for(self, room: Room) -> RaceTickets | None:
        is_wanted = any(listener.wants_ticket for listener in self.listeners)
        if not room.race or not is_wanted or room.is_between_races(clock.now()):
            return None
        if self._tickets and self._tickets.race == room.race.number:
            return self._tickets
        return await feeds_thread.run(issue_tickets, room.race, room.code)

    async def _send(self) -> None:
        if self._state:
            for sockets, message in self._take_deliveries(self._state, clock.now()):
                await fan_out(sockets, message)

    def _take_deliveries(self, state: RoomState, now: datetime) -> list[Delivery]:
        listeners, deliveries = self._listeners, list[Delivery]()
        if self._is_news:
            self._told = _changed_by_time(state, now)
            if self._tickets:
                deliveries += listeners.tickets(state, self._tickets)
            deliveries += listeners.room(state, now)
        elif self._moved:
            moved = [(x.seat_id, x.progress, x.score) for x in self._moved.values()]
            deliveries += listeners.progress(Progress(moved))
        if self._is_news or self._are_boards_due:
            deliveries += listeners.boards(state, now)
            self._boards_changed, self._boards_due = False, monotonic() + BOARDS_SECONDS
        self._is_news, self._moved = False, {}
        return deliveries


async def _close_unseated(sockets: dict[BaseConsumer, Listener], state: RoomState | None) -> None:
    by_id = state.seats if state else {}
    by_player = {x.player_id: x for x in by_id.values() if x.player_id}
    for socket, listener in sockets.items():
        seat = by_id.get(listener.seat_id or 0) or by_player.get(listener.viewer_id or 0)
        if not state or state.room.closed_at:
            await socket.close_with(Close.NOT_FOUND, _("This room has closed."))
        elif seat and seat.status == SeatStatus.REMOVED:
            await socket.close_with(Close.FORBIDDEN, _("The host has removed you from this room."))
        elif listener.seat_id and not (seat and seat.status in Seat.TAKEN and seat.player_id):
            await socket.close_with(Close.DONE)


def _changed_by_time(state: RoomState, now: datetime) -> object:
    """The parts of the room's news that change with nothing being stored."""
    return state.room.phase(now), state.can_call_off(now), state.next_ghost_step(now)


TICK_SECONDS = 0.25
PRESENCE_SECONDS = 3.0


class RoomFeeds:
    def __init__(self) -> None:
        self._feeds: dict[int, RoomFeed] = {}
        self._polling = CoalescedTask(self._poll)
        self._checking_presence = CoalescedTask(self._check_presence)

    def add(self, socket: BaseConsumer, room_id: int, listener: Listener) -> None:
        if room_id not in self._feeds:
            self._feeds[room_id] = RoomFeed(room_id)
            pubsub.subscribe(Room.topic_of(room_id), self._feeds[room_id].on_news)
            self._polling.schedule()
        self._feeds[room_id].add(socket, listener)

    def remove(self, socket: BaseConsumer, room_id: int) -> None:
        feed = self._feeds[room_id]
        feed.remove(socket)
        if not feed.listeners:
            pubsub.unsubscribe(Room.topic_of(room_id), feed.on_news)
            del self._feeds[room_id]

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
        seat_ids = [seat_id for feed in feeds for seat_id in feed.present_seats]
        # After a restart or an outage, everyone gets time to come back before being judged away.
        judged = [feed.room_id for feed in feeds if now - feed.opened_at > seats.PATIENCE]
        try:
            # A write may wait for SQLite's lock, and must not keep the rooms from being read.
            await with_database(seats.mark_present, seat_ids, judged, now)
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
