"""Wrong marks, and how long each stood."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from campfires.analysis.snapshots import Snapshot
from campfires.engine.squares import each


class Mistake(NamedTuple):
    square: int
    board: Snapshot
    """As it was made."""
    to_ms: int
    was_mended: bool

    @property
    def ms(self) -> int:
        return self.to_ms - self.board.ms


def mistakes_in(snapshots: Sequence[Snapshot], end_ms: int) -> Iterator[Mistake]:
    # A square can hold only one kind of wrong mark, since it either has a fire or has none.
    standing: dict[int, Snapshot] = {}
    for before, after in pairwise(snapshots):
        for square in each(before.wrong.differences(after.wrong)):
            if made := standing.pop(square, None):
                yield Mistake(square, made, after.ms, was_mended=True)
            else:
                standing[square] = after
    for square, made in standing.items():
        yield Mistake(square, made, end_ms, was_mended=False)
