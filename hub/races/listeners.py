"""The sockets of one room in this process, and what each has yet to be told."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from hub.live.consumers import BaseConsumer
from hub.races.changes import ToldRoom
from hub.races.messages import Progress
from hub.races.spectators import Audience, Delivery, SpectatorBoards
from hub.races.state import RoomState
from hub.races.tickets import RaceTickets

LEADERS = 13
"""The room's page shows twelve rivals, and the player may be among the leaders."""


class Listener(NamedTuple):
    """Whose a socket is, and what its address asked for."""

    seat_id: int | None
    """None for a big screen. Boards and tickets go by seat, so it is sent neither."""
    wants_changes: bool = False
    wants_ticket: bool = False
    viewer_id: int | None = None
    """The player who has a big screen open, if any."""


class Listeners:
    """Turns a room's state into messages, which must all be sent, and in order."""

    def __init__(self, boards: SpectatorBoards) -> None:
        self.sockets: dict[BaseConsumer, Listener] = {}
        self._boards = boards
        self._told: ToldRoom | None = None
        self._told_times: object = None
        self._have_room: set[BaseConsumer] = set()
        self._ticketed: dict[BaseConsumer, int] = {}
        """The last race whose ticket each was sent."""
        self._see_all, self._see_leaders = Audience(boards), Audience(boards)

    @property
    def is_watched(self) -> bool:
        return bool(self._see_all.sockets or self._see_leaders.sockets)

    def remove(self, socket: BaseConsumer) -> None:
        self.sockets.pop(socket, None)
        self._ticketed.pop(socket, None)
        for sockets in (self._have_room, self._see_all.sockets, self._see_leaders.sockets):
            sockets.discard(socket)

    def tickets(self, state: RoomState, issued: RaceTickets) -> Iterator[Delivery]:
        lanes = {lane.seat_id: lane for lane in state.lanes.values()}
        for socket, listener in self.sockets.items():
            if listener.wants_ticket and self._ticketed.get(socket) != issued.race:
                lane = lanes.get(listener.seat_id or 0)
                if message := lane and issued.for_lane(lane):
                    self._ticketed[socket] = issued.race
                    yield [socket], message

    def room(self, state: RoomState, now: datetime) -> Iterator[Delivery]:
        room, times = state.news(now), (state.room.phase(now), state.deadlines)
        before, self._told = self._told, ToldRoom(room)
        following = {x for x in self._have_room if self.sockets[x].wants_changes}
        if before and following:
            changes = before.changes_to(self._told, with_times=times != self._told_times)
            if changes:
                yield following, changes
        if others := self.sockets.keys() - following:
            yield others, room
        self._have_room, self._told_times = set(self.sockets), times

    def progress(self, moved: Progress) -> Iterator[Delivery]:
        if self._told:
            self._told.follow(moved)
            yield tuple(self._have_room), moved

    def boards(self, state: RoomState, now: datetime) -> Iterator[Delivery]:
        """Send boards to exactly those who may now look."""
        is_current = state.room.race and state.room.race.number == self._boards.race
        watchers = state.watchers(now) if is_current else set()
        allowed = {x for x in self._have_room if self.sockets[x].seat_id in watchers}
        brief = {x for x in allowed if self.sockets[x].wants_changes}
        yield from self._see_all.show(self._boards.latest, allowed - brief)
        yield from self._see_leaders.show(state.leaders(LEADERS) if brief else (), brief)
