"""Right fires that were lit before they could be deduced.

Every fire can be deduced in the end, and nobody need mark their ash. So a fire is early only if it
is out of reach for someone who rules out all that they can in their head, imagines every fire that
this forces, and then does the same once more.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from campfires.analysis.snapshots import Snapshot
from campfires.analysis.stalls import first_look_ms
from campfires.engine.chains import MOST_SINGLES, chains_from
from campfires.engine.deductions import confinements, pairs, singles, smothers
from campfires.engine.grader import Level, grade
from campfires.engine.meadow import Unit
from campfires.engine.position import Position
from campfires.engine.squares import Squares, each, first, gather


class EarlyFire(NamedTuple):
    square: int
    ms: int
    board: Snapshot
    """Just before it was lit."""


def early_fires_in(snapshots: Sequence[Snapshot]) -> Iterator[EarlyFire]:
    """Judge each fire once. What was rightly marked and then undone or cleared is remembered."""
    known = snapshots[0].right
    solver = _MentalSolver(grade(known.meadow).level)
    for before, after in pairwise(snapshots):
        for square in each(after.right.fires & ~known.fires):
            had_time = after.ms > first_look_ms(known.meadow)
            if not solver.could_deduce(known, square, looks_ahead=had_time):
                yield EarlyFire(square, after.ms, before)
            solver.unstudied.append(known)
            known = known.light(square)
        if known.open & ~after.right.open:
            known = known.rule_out(~after.right.open)


class _MentalSolver:
    """Someone who makes every deduction that there is to make, and marks none of them."""

    def __init__(self, level: Level | None) -> None:
        # Long chains reach nearly every fire of a board that does not need them.
        self._most_singles = MOST_SINGLES if level is Level.HARD else 0
        self._remembered_ash: Squares = 0
        self.unstudied: list[Position] = []
        """The meadow before each earlier fire. Studying it is slow, and seldom needed."""

    def could_deduce(self, position: Position, square: int, looks_ahead: bool) -> bool:
        if self._reaches(position, square, looks_ahead):
            return True
        # A unit that a fire has since cut down to one square may have given ash while it had two.
        while self.unstudied:
            earlier = self.unstudied.pop()
            self._remembered_ash |= earlier.open & ~self._worked_out(earlier).open
        return self._reaches(position.rule_out(self._remembered_ash), square, looks_ahead)

    def _reaches(self, position: Position, square: int, looks_ahead: bool) -> bool:
        position = self._worked_out(position, until=1 << square)
        if looks_ahead and not (forced := _forced(position)) >> square & 1:
            position = reduce(Position.light, each(forced), position)
            position = self._worked_out(position, until=1 << square)
        return bool(_forced(position) >> square & 1)

    def _worked_out(self, position: Position, until: Squares = 0) -> Position:
        """Rule out all that follows, or only enough to force the fire `until`."""
        while not _forced(position) & until and (ash := self._ash(position)):
            position = position.rule_out(ash)
        return position

    def _ash(self, position: Position) -> Squares:
        position = _Unforced(position.meadow, position.fires, position.open)
        ash = 0
        for find in (confinements, smothers, pairs):
            for deduction in find(position):
                ash |= deduction.settles
        chains = chains_from(position, position.open, self._most_singles)
        return ash or gather(chain.supposed for chain in chains)


class _Unforced(Position):
    """Hides the units that are down to one square: to argue from one is to light its fire."""

    def unlit(self, units: tuple[Unit, ...]) -> list[tuple[Unit, Squares]]:
        return [(unit, left) for unit, left in super().unlit(units) if left.bit_count() > 1]


def _forced(position: Position) -> Squares:
    return gather(first(single.settles) for single in singles(position))
