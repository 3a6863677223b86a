"""The racers' boards, move by move, for those who may see them. Marks leave a room only here."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from hub.attempts.models import Attempt
from hub.attempts.progress import ProgressUpdate
from hub.attempts.queries import replay
from hub.live.consumers import BaseConsumer, fan_out
from hub.live.database import feeds_thread
from hub.protocol import Json, Options
from hub.puzzles.models import NewerRules
from hub.races.messages import Boards
from hub.races.models import Lane, Phase, Race
from hub.races.state import RoomState


class SpectatorBoards:
    def __init__(self) -> None:
        self._race = 0
        self._view: Json | None = None
        self._latest: dict[int, ProgressUpdate] = {}
        """By seat."""
        self._unsent: set[int] = set()
        self._admitted: set[BaseConsumer] = set()

    @property
    def has_news(self) -> bool:
        return bool(self._unsent and self._admitted)

    def updates(self) -> list[ProgressUpdate]:
        return list(self._latest.values())

    def note(self, lane: Lane, update: ProgressUpdate) -> None:
        # Play on a Daily can outlast its race, and must not show among the next race's boards.
        if lane.race.number != self._race:
            return
        known = self._latest.get(lane.seat_id)
        if not known or known.log_length < update.log_length:
            self._latest[lane.seat_id] = update
            self._unsent.add(lane.seat_id)

    def forget(self, socket: BaseConsumer) -> None:
        self._admitted.discard(socket)

    async def prepare(self, state: RoomState, now: datetime) -> None:
        """Turn to the room's latest race, and catch up on moves that this process has not heard."""
        with suppress(NewerRules):  # The room carries on, with no boards to watch.
            await self._catch_up(state, now)

    async def _catch_up(self, state: RoomState, now: datetime) -> None:
        race = state.room.race
        if race and race.number != self._race:
            view = await feeds_thread.run(_opening_view, race)
            updates = await _unheard(state, heard=[])
            self._race, self._view, self._admitted = race.number, view, set()
            self._latest = {state.lanes[each.attempt_id].seat_id: each for each in updates}
            self._unsent = set()
        elif state.room.phase(now) is Phase.RESULTS:  # No later move will make up for a lost one.
            for each in await _unheard(state, heard=self.updates()):
                self.note(state.lanes[each.attempt_id], each)

    async def admit(
        self, sockets: Mapping[BaseConsumer, int], state: RoomState, now: datetime
    ) -> None:
        """Let in, with every board as it stands, exactly those who may now look."""
        is_current = state.room.race and state.room.race.number == self._race
        seats = state.watchers(now) if is_current else set()
        allowed = {socket for socket, seat_id in sockets.items() if seat_id in seats}
        newcomers, self._admitted = allowed - self._admitted, allowed
        if newcomers:
            glimpses = {seat_id: each.glimpse for seat_id, each in self._latest.items()}
            await fan_out(newcomers, Boards(self._race, glimpses, self._view))

    async def send(self) -> None:
        if self.has_news:
            glimpses = {seat_id: self._latest[seat_id].glimpse for seat_id in self._unsent}
            self._unsent = set()
            await fan_out(self._admitted, Boards(self._race, glimpses))


def _opening_view(race: Race) -> Json:
    game = race.puzzle.rules
    return game.view(game.start(race.puzzle.current_spec, Options()))


async def _unheard(state: RoomState, heard: list[ProgressUpdate]) -> list[ProgressUpdate]:
    lengths = {each.attempt_id: each.log_length for each in heard}
    behind = [
        attempt_id
        for attempt_id, lane in state.lanes.items()
        if state.log_lengths[attempt_id] > lengths.get(attempt_id, 0) and not lane.is_forfeit
    ]
    return await feeds_thread.run(_updates_from_logs, behind) if behind else []


def _updates_from_logs(attempt_ids: list[int]) -> list[ProgressUpdate]:
    return [
        ProgressUpdate(x.pk, x.log_length, x.progress, x.score, x.puzzle.rules.glimpse(replay(x)))
        for x in Attempt.objects.select_related("puzzle").filter(pk__in=attempt_ids)
    ]
