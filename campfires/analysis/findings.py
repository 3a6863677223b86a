"""What a review finds, in the wordless form that the hub stores. Its size has a fixed bound."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter, itemgetter

from campfires.analysis import steps
from campfires.analysis.early import early_fires_in
from campfires.analysis.mistakes import mistakes_in
from campfires.analysis.snapshots import Snapshot, snapshots
from campfires.analysis.stalls import cause_of, stalls_in, ways_forward
from campfires.engine.meadow import Meadow
from campfires.engine.squares import Squares, each
from hub.protocol import Analysis, Cost, Json, TimedMove

MOST_STALLS = 60
MOST_MISTAKES = 20
CURVE_POINTS = 200

_length = attrgetter("ms")


def analyse(meadow: Meadow, answer: Squares, moves: Sequence[TimedMove], end_ms: int) -> Analysis:
    taken = snapshots(meadow, answer, moves)
    end_ms, size = max(end_ms, taken[-1].ms, 1), meadow.size
    mistakes = list(mistakes_in(taken, end_ms))
    longest = nlargest(MOST_STALLS, stalls_in(taken, end_ms), key=_length)
    longest.sort(key=attrgetter("from_ms"))
    stalls, costs = [], dict[str, Cost]()
    for stall, way in zip(longest, ways_forward(longest), strict=True):
        cause = cause_of(stall, way)
        ms, times = costs.get(cause, Cost(0, 0))
        costs[cause] = Cost(ms + stall.ms, times + 1)
        stalls.append(
            {
                "from_ms": stall.from_ms,
                "ms": stall.ms,
                "cause": cause,
                "marks": stall.board.marks.drawn(size),
                "steps": steps.stored(way),
                "was_hinted": bool(stall.ended_by and stall.ended_by.is_hint),
                "was_last": stall.ended_by is None,
            }
        )
    findings = {
        "end_ms": end_ms,
        "is_solved": taken[-1].marks.fires == answer,
        "curve": _curve(taken, end_ms),
        "fires": _fires(taken),
        "hints": [snapshot.ms for snapshot in taken if snapshot.is_hint],
        "stalls": sorted(stalls, key=itemgetter("ms"), reverse=True),
        "mistake_count": len(mistakes),
        "mistakes": [
            {
                "from_ms": mistake.board.ms,
                "ms": mistake.ms,
                "square": mistake.square,
                "marks": mistake.board.marks.drawn(size),
                "was_mended": mistake.was_mended,
            }
            for mistake in nlargest(MOST_MISTAKES, mistakes, key=_length)
        ],
        "early": [
            {"from_ms": fire.ms, "square": fire.square, "marks": fire.board.marks.drawn(size)}
            for fire in early_fires_in(taken)
        ],
    }
    return Analysis(findings, costs)


def _curve(taken: Sequence[Snapshot], end_ms: int) -> list[list[int]]:
    """List times with the squares still open, keeping the last change in each slice of time."""
    slices = {
        after.ms * CURVE_POINTS // end_ms: [after.ms, after.right.open.bit_count()]
        for before, after in pairwise(taken)
        if after.right.open != before.right.open
    }
    return list(slices.values())


def _fires(taken: Sequence[Snapshot]) -> list[Json]:
    """Say when each right fire was first lit, and how many squares that left open."""
    fires: dict[int, Json] = {}
    for before, after in pairwise(taken):
        for square in each(after.right.fires & ~before.right.fires):
            lit = {"square": square, "ms": after.ms, "open": after.right.open.bit_count()}
            fires.setdefault(square, lit)
    return list(fires.values())
