"""One room as one process sees it: read once, encoded once, and sent to all its sockets here."""

import logging
from datetime import datetime
from typing import Any

from django.db import Error as DatabaseFailure
from django.utils.translation import gettext as _

from hub import clock
from hub.attempts.audience import Bulletin
from hub.live.database import feeds_thread
from hub.live.fan_out import fan_out
from hub.live.messages import Close, Refusal
from hub.live.socket import TypedSocket
from hub.live.spawn import Chore
from hub.races.gallery import Gallery
from hub.races.messages import Progress
from hub.races.models import Phase, Seat, SeatStatus
from hub.races.reading import load
from hub.races.state import RoomState

logger = logging.getLogger(__name__)

REST_BETWEEN_READS = 0.1


class RoomFeed:
    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.opened_at = clock.now()
        self.sockets: dict[TypedSocket, int] = {}
        """Each with its seat."""
        self.version = self._announced = -1
        self._state: RoomState | None = None
        self._told: tuple[Phase, bool] | None = None
        self._newcomers: dict[TypedSocket, int] = {}
        self._is_news = False
        self._moved: set[int] = set()
        self._gallery = Gallery()
        self.reading = Chore(self._read, REST_BETWEEN_READS)
        # The only sender, so that nobody gets an older message after a newer one.
        self._sending = Chore(self._send)

    @property
    def seat_ids(self) -> list[int]:
        return [*self.sockets.values(), *self._newcomers.values()]

    def add(self, socket: TypedSocket, seat_id: int) -> None:
        """The socket hears nothing until the room has been read again, with its seat in it."""
        self._newcomers[socket] = seat_id
        self.reading.ask()

    def remove(self, socket: TypedSocket) -> None:
        self.sockets.pop(socket, None)
        self._newcomers.pop(socket, None)
        self._gallery.forget(socket)

    def look_at_the_time(self, now: datetime) -> None:
        if self._newcomers or (self._state and self._state.is_overdue(now)):
            self.reading.ask()
        elif self._state and _changed_by_time(self._state, now) != self._told:
            self._is_news = True
            self._sending.ask()

    async def on_news(self, news: dict[str, Any]) -> None:
        if "bulletins" in news:
            for fields in news["bulletins"]:
                self._note(Bulletin(*fields))
            if self._moved or self._gallery.has_news:
                self._sending.ask()
        elif news["version"] > self.version:
            self._announced = max(self._announced, news["version"])
            if news["version"] == self.version + 1 and self._finish(*news.get("finish", [0])):
                self.version += 1
            else:
                self.reading.ask()

    def _finish(self, attempt_id: int, *result: Any) -> bool:
        lane = self._state and self._state.lanes.get(attempt_id)
        if lane:
            lane.outcome, lane.finished_ms, lane.progress, lane.score = result
            self._is_news = True
            self._sending.ask()
        return bool(lane)

    def _note(self, bulletin: Bulletin) -> None:
        state, key = self._state, bulletin.attempt_id
        lane = state and state.lanes.get(key)
        if not state or not lane or lane.is_forfeit:
            return
        self._gallery.note(lane, bulletin)
        if lane.is_open and bulletin.log_length > state.log_lengths[key]:
            state.log_lengths[key] = bulletin.log_length
            if (lane.progress, lane.score) != (bulletin.progress, bulletin.score):
                lane.progress, lane.score = bulletin.progress, bulletin.score
                self._moved.add(key)

    async def _read(self) -> None:
        waiting = list(self._newcomers)
        try:
            state = await feeds_thread.run(load, self.room_id, clock.now())
            if state and state.room.race:
                await self._gallery.prepare(state, clock.now())
        except (DatabaseFailure, Refusal) as error:
            logger.warning("Room %d could not be read: %s", self.room_id, error)
            return  # The roll call asks again.
        for socket in waiting:
            if socket in self._newcomers:
                self.sockets[socket] = self._newcomers.pop(socket)
        await self._show_out(state)
        if state:
            self._state, self.version, self._is_news = state, state.room.version, True
            for bulletin in self._gallery.bulletins():  # They may be newer than what was read.
                self._note(bulletin)
            self._sending.ask()
            if self.version < self._announced:
                self._announced = self.version
                self.reading.ask()

    async def _show_out(self, state: RoomState | None) -> None:
        for socket, seat_id in tuple(self.sockets.items()):
            seat = state and state.seats.get(seat_id)
            if not state or state.room.closed_at:
                await socket.dismiss(Close.NOT_FOUND, _("This room has closed."))
            elif seat and seat.status == SeatStatus.REMOVED:
                await socket.dismiss(Close.FORBIDDEN, _("The host has removed you from this room."))
            elif not seat or seat.status not in Seat.TAKEN or seat.player_id is None:
                await socket.dismiss(Close.DONE)

    async def _send(self) -> None:
        state, now = self._state, clock.now()
        if state is None:
            return
        is_news, moved = self._is_news, [state.lanes[x] for x in self._moved if x in state.lanes]
        self._is_news, self._moved = False, set()
        if is_news:
            self._told = _changed_by_time(state, now)
            await fan_out(self.sockets, state.news(now))
            await self._gallery.admit(self.sockets, state, now)
        elif moved:
            await fan_out(self.sockets, Progress([(x.seat_id, x.progress, x.score) for x in moved]))
        await self._gallery.send()


def _changed_by_time(state: RoomState, now: datetime) -> tuple[Phase, bool]:
    """The parts of the room's news that change with nothing being stored."""
    return state.room.phase(now), state.can_call_off(now)
