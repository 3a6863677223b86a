"""Grade a meadow by solving it as a person would, always with the cheapest deduction."""

from dataclasses import dataclass
from enum import StrEnum

from campfires.engine.deductions import Deduction, Technique, cheapest
from campfires.engine.grid import Answer
from campfires.engine.meadow import Meadow
from campfires.engine.position import Position


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


TIERS = {
    Level.EASY: {Technique.SINGLE, Technique.STRAIGHT_CAMP},
    Level.MEDIUM: {Technique.CONFINEMENT, Technique.SMOTHER},
    Level.HARD: {Technique.PAIR, Technique.CHAIN},
}
LEVEL_OF = {technique: level for level, tier in TIERS.items() for technique in tier}


@dataclass(frozen=True, slots=True)
class Grade:
    trace: tuple[Deduction, ...]
    answer: Answer | None
    """None if the deductions ran out first."""

    @property
    def level(self) -> Level | None:
        """The highest tier that the trace needed, if it finished."""
        if self.answer is None:
            return None
        used = {deduction.technique for deduction in self.trace}
        return next(level for level in reversed(Level) if used & TIERS[level])


def grade(meadow: Meadow) -> Grade:
    """Grade a meadow that has at least one answer."""
    position = Position.of(meadow)
    trace = []
    while not position.solved and (deduction := cheapest(position)):
        trace.append(deduction)
        position = deduction.applied_to(position)
    return Grade(tuple(trace), meadow.grid.answer(position.fires) if position.solved else None)
