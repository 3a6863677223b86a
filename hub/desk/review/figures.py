"""How players got on with a puzzle. Read from the attempts, which a voided Daily keeps too."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Least

from hub.attempts.models import Attempt, ClockState, Outcome
from hub.attempts.modes import Mode
from hub.protocol import Ranking
from hub.puzzles.models import Puzzle

MOST_BARS = 10
ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
ROUND_SCORES = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))
SOLVED = Q(outcome=Outcome.WON, removed_at=None)


@dataclass(frozen=True, slots=True)
class Turnout:
    starts: int = 0
    playing: int = 0
    solved: int = 0

    @property
    def solve_rate(self) -> int | None:
        """In percent, of the attempts that have ended."""
        ended = self.starts - self.playing
        return round(100 * self.solved / ended) if ended else None


@dataclass(frozen=True, slots=True)
class Bar:
    low: int
    high: int | None
    """None for the last bar, if it takes in the stragglers."""
    count: int
    percent_of_tallest: int


@dataclass(frozen=True, slots=True)
class Spread:
    """In milliseconds, or in points on a track that is ranked by score."""

    median: int
    bars: list[Bar]


def turnouts(puzzles: Sequence[Puzzle]) -> dict[int, Turnout]:
    counts = _begun(puzzles).values_list("puzzle")
    rows = counts.annotate(
        starts=Count("pk"),
        playing=Count("pk", filter=Q(outcome=Outcome.OPEN)),
        solved=Count("pk", filter=SOLVED),
    )
    return {puzzle: Turnout(*figures) for puzzle, *figures in rows}


def spread(puzzle: Puzzle, ranking: Ranking) -> Spread | None:
    """The times of those who solved it, or the scores of all who finished."""
    widths: Sequence[int]
    if ranking is Ranking.TIME:
        results, figure = _begun([puzzle]).filter(SOLVED), "elapsed_ms"
        widths = [1000 * seconds for seconds in ROUND_SECONDS]
    else:
        results, figure = _begun([puzzle]).filter(ended_at__isnull=False, removed_at=None), "score"
        widths = ROUND_SCORES
    if not (total := results.count()):
        return None
    ordered = results.order_by(figure).values_list(figure, flat=True)
    # The scale ignores the top twentieth: one player who left a clock running would flatten it.
    low, high = ordered[0], ordered[total - 1 - total // 20]
    width = next((each for each in widths if high // each - low // each < MOST_BARS), widths[-1])
    first = low // width
    overflow = min(high // width + 1, first + MOST_BARS)
    counts = dict(results.values_list(Least(F(figure) / width, overflow)).annotate(Count("pk")))
    bars = [
        Bar(
            low=bar * width,
            high=None if bar == overflow else (bar + 1) * width,
            count=counts.get(bar, 0),
            percent_of_tallest=round(100 * counts.get(bar, 0) / max(counts.values())),
        )
        for bar in range(first, max(counts) + 1)
    ]
    return Spread((ordered[(total - 1) // 2] + ordered[total // 2]) // 2, bars)


def _begun(puzzles: Sequence[Puzzle]) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(puzzle__in=puzzles, mode__in=[Mode.DAILY, Mode.FREE])
    return attempts.exclude(clock_state=ClockState.WAITING)
