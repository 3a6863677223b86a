"""What kills and a cleared floor are worth."""

from dataclasses import dataclass

KILL_POINTS = 100
TORCH_POINTS = 60
VILLAGE_POINTS = 40
NIGHTFALL_POINTS = 25


def kill_points(floor: int, stack: int) -> int:
    """Score the kill that is number `stack` of its turn."""
    return KILL_POINTS * floor * stack


def stack_points(floor: int, kills: int) -> int:
    """Score all the kills of one turn."""
    return KILL_POINTS * floor * kills * (kills + 1) // 2


@dataclass(frozen=True, slots=True)
class Bonus:
    """What was left when a floor was cleared."""

    torches: int
    villages: int
    nightfall: int

    @property
    def items(self) -> tuple[tuple[str, int, int], ...]:
        """The name, the count and the points apiece of each thing rewarded."""
        return (
            ("torches", self.torches, TORCH_POINTS),
            ("villages", self.villages, VILLAGE_POINTS),
            ("nightfall", self.nightfall, NIGHTFALL_POINTS),
        )

    @property
    def total(self) -> int:
        return sum(count * points for _, count, points in self.items)
