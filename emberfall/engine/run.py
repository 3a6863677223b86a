"""A run: floors played one after another on the same three lanterns."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from emberfall.engine.blaze import blaze
from emberfall.engine.events import Event
from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.proved import ProvedFloor
from hub.protocol import IllegalMove, Text


class Phase(StrEnum):
    PLAYING = "playing"
    CLEARED = "cleared"
    """The floor's summary is showing, until the player goes on."""
    WAITING = "waiting"
    """The player has gone on, and the climb's next floor has yet to be dealt."""
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Run:
    dealt: tuple[ProvedFloor, ...]
    """Every floor so far known, including those that the player may not see yet."""
    endless: bool
    floor: Floor
    stage: int = 0
    """Where `floor` is in `dealt`."""
    banked: int = 0
    """The score of the floors left behind."""
    turn: int = 1
    """The turn being planned, counted over the whole run."""
    waiting: bool = False
    resigned: bool = False

    @classmethod
    def begin(cls, floors: tuple[ProvedFloor, ...], *, endless: bool) -> Self:
        return cls(floors, endless, floors[0].floor)

    @property
    def phase(self) -> Phase:
        outcome = self.floor.outcome
        if self.resigned or outcome is Outcome.LOST:
            return Phase.LOST
        if outcome is Outcome.PLAYING:
            return Phase.PLAYING
        if self.waiting:
            return Phase.WAITING
        return Phase.CLEARED if self.endless or self._has_floor_ahead else Phase.WON

    @property
    def over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)

    @property
    def score(self) -> int:
        return self.banked + self.floor.score

    @property
    def par(self) -> int:
        return self.dealt[self.stage].par.score

    @property
    def monsters(self) -> int:
        return _count_monsters(self.dealt)

    @property
    def burned(self) -> int:
        return _count_monsters(self.dealt[: self.stage + 1]) - len(self.floor.field.monsters)

    @property
    def _has_floor_ahead(self) -> bool:
        return self.stage + 1 < len(self.dealt)

    def blaze(self, turn: int) -> tuple[Self, tuple[Event, ...]]:
        """Resolve `turn`. Naming it means that a BLAZE sent twice cannot spend two."""
        if turn != self.turn:
            raise IllegalMove(
                Text("This is turn {now}, not turn {named}.", now=self.turn, named=turn)
            )
        floor, events = blaze(self.floor)
        return replace(self, floor=floor, turn=turn + 1), events

    def go_on(self) -> Self:
        if self.phase is Phase.WAITING:
            raise IllegalMove(Text("The next floor is on its way."))
        if self.phase is not Phase.CLEARED:
            raise IllegalMove(Text("This floor has to be cleared first."))
        return self._climb() if self._has_floor_ahead else replace(self, waiting=True)

    def deal(self, proved: ProvedFloor) -> Self:
        if self.phase is not Phase.WAITING:
            raise IllegalMove(Text("The run is not waiting for a floor."))
        if proved.floor.number != (wanted := self.floor.number + 1):
            raise IllegalMove(Text("The run is waiting for floor {number}.", number=wanted))
        return replace(self, dealt=(*self.dealt, proved), waiting=False)._climb()

    def resign(self) -> Self:
        return replace(self, resigned=True)

    def _climb(self) -> Self:
        floor = replace(self.dealt[self.stage + 1].floor, lanterns=self.floor.lanterns)
        return replace(self, floor=floor, stage=self.stage + 1, banked=self.score)


def _count_monsters(floors: tuple[ProvedFloor, ...]) -> int:
    return sum(len(proved.floor.field.monsters) for proved in floors)
