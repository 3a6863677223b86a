"""The racers' boards, for those who may see them. Marks leave a room only here."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime

from django.db.models import QuerySet

from hub.attempts.models import Attempt
from hub.attempts.progress import ProgressUpdate
from hub.attempts.queries import replay
from hub.live.consumers import BaseConsumer
from hub.live.database import feeds_thread
from hub.live.messages import Message
from hub.prepared import prepared
from hub.protocol import Json, Options
from hub.puzzles.models import NewerRules
from hub.races.messages import Boards
from hub.races.models import Lane, Phase, Race
from hub.races.state import RoomState

Delivery = tuple[Collection[BaseConsumer], Message]


class SpectatorBoards:
    """Each racer's latest board, in the room's latest race."""

    def __init__(self) -> None:
        self.race = 0
        self.view: Json | None = None
        self.latest: dict[int, ProgressUpdate] = {}
        """By seat."""

    def note(self, lane: Lane, update: ProgressUpdate) -> None:
        known = self.latest.get(lane.seat_id)
        if not known or known.log_length < update.log_length:
            self.latest[lane.seat_id] = update

    async def prepare(self, state: RoomState, now: datetime) -> None:
        """Turn to the room's latest race, and catch up on moves that this process has not heard."""
        with suppress(NewerRules):  # The room carries on, with no boards to watch.
            await self._catch_up(state, now)

    async def _catch_up(self, state: RoomState, now: datetime) -> None:
        race = state.room.race
        if race and race.number != self.race:
            view = await feeds_thread.run(_opening_view, race)
            updates = await _unheard(state, heard=[])
            self.race, self.view = race.number, view
            self.latest = {state.lanes[each.attempt_id].seat_id: each for each in updates}
        elif state.room.phase(now) is Phase.RESULTS:  # No later move will make up for a lost one.
            for each in await _unheard(state, heard=self.latest.values()):
                self.note(state.lanes[each.attempt_id], each)


class Audience:
    """Sockets that are sent the same racers' boards."""

    def __init__(self, boards: SpectatorBoards) -> None:
        self.sockets: set[BaseConsumer] = set()
        self._boards = boards
        self._race = 0
        self._sent: dict[int, ProgressUpdate] = {}

    def show(self, seats: Collection[int], allowed: set[BaseConsumer]) -> Iterator[Delivery]:
        """Bring exactly the allowed sockets up to date with these seats' boards."""
        boards = self._boards
        regulars = self.sockets & allowed if self._race == boards.race else set()
        shown = {seat: each for seat, each in boards.latest.items() if seat in seats}
        unsent = {seat: x.glimpse for seat, x in shown.items() if x is not self._sent.get(seat)}
        self.sockets, self._race, self._sent = allowed, boards.race, shown
        if regulars and unsent:
            yield regulars, Boards(boards.race, unsent)
        if newcomers := allowed - regulars:
            glimpses = {seat: each.glimpse for seat, each in shown.items()}
            yield newcomers, Boards(boards.race, glimpses, boards.view)


def _opening_view(race: Race) -> Json:
    game = race.puzzle.rules
    return game.view(game.start(race.puzzle.current_spec, Options()))


async def _unheard(state: RoomState, heard: Collection[ProgressUpdate]) -> list[ProgressUpdate]:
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
        for x in _attempts(*attempt_ids)
    ]


@prepared
def _attempts(*ids: int) -> QuerySet[Attempt]:
    return Attempt.objects.select_related("puzzle").filter(pk__in=ids)
