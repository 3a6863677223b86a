"""The racers' boards, move by move, for those who may see them. Marks leave a room only here."""

from collections.abc import Mapping
from datetime import datetime

from hub.attempts.audience import Bulletin
from hub.attempts.models import Attempt, Outcome
from hub.attempts.replay import replay
from hub.live.database import feeds_thread
from hub.live.fan_out import fan_out
from hub.live.socket import TypedSocket
from hub.protocol import Json, Options
from hub.races.messages import Boards
from hub.races.models import Phase, Race
from hub.races.state import RoomState


class Gallery:
    def __init__(self) -> None:
        self._race = 0
        self._view: Json | None = None
        self._latest: dict[int, Bulletin] = {}
        """By seat."""
        self._unsent: set[int] = set()
        self._admitted: set[TypedSocket] = set()

    @property
    def has_news(self) -> bool:
        return bool(self._unsent and self._admitted)

    def bulletins(self) -> list[Bulletin]:
        return list(self._latest.values())

    def note(self, seat_id: int, bulletin: Bulletin) -> None:
        known = self._latest.get(seat_id)
        if not known or (known.attempt_id, known.log_length) < bulletin[:2]:
            self._latest[seat_id] = bulletin
            self._unsent.add(seat_id)

    def forget(self, socket: TypedSocket) -> None:
        self._admitted.discard(socket)

    async def prepare(self, state: RoomState, now: datetime) -> None:
        """Turn to the room's latest race, and catch up on moves made before this process looked."""
        race = state.room.race
        if not race or race.number == self._race or state.room.phase(now) is Phase.RESULTS:
            return
        view = await feeds_thread.run(_opening_view, race)
        moved = [
            attempt_id
            for attempt_id, lane in state.lanes.items()
            if state.log_lengths[attempt_id] and lane.outcome != Outcome.ABANDONED
        ]
        bulletins = await feeds_thread.run(_bulletins_from_logs, moved) if moved else []
        self._race, self._view, self._admitted = race.number, view, set()
        self._latest = {state.lanes[each.attempt_id].seat_id: each for each in bulletins}
        self._unsent = set()

    async def admit(
        self, sockets: Mapping[TypedSocket, int], state: RoomState, now: datetime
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
    return game.view(game.start(race.puzzle.spec, Options()))


def _bulletins_from_logs(attempt_ids: list[int]) -> list[Bulletin]:
    """For a process that has not heard these attempts' latest moves."""
    return [
        Bulletin(x.pk, x.log_length, x.progress, x.score, x.puzzle.rules.glimpse(replay(x)))
        for x in Attempt.objects.select_related("puzzle").filter(pk__in=attempt_ids)
    ]
