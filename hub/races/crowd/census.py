"""Who is on a Daily right now. Each query is made once per process, however many are asking."""

from collections.abc import Collection
from datetime import datetime, timedelta

import msgspec

from hub.attempts.models import Attempt, ClockState, Mode, Outcome
from hub.attempts.stopwatch import SILENCE_MS
from hub.live.messages import Message

HANDFUL = 5
RECENT_FINISHES = 3


class Solver(msgspec.Struct, frozen=True):
    attempt: int
    name: str
    progress: int
    goal: int


class Finish(msgspec.Struct, frozen=True):
    attempt: int
    name: str
    elapsed_ms: int
    score: int


class Census(Message, tag="crowd", frozen=True):
    solving: int
    solvers: list[Solver]
    finishes: list[Finish]


def take_census(puzzle_id: int, shown: Collection[int], now: datetime) -> Census:
    """Count the solvers and pick a handful: those already `shown`, then the newest."""
    attempts = Attempt.objects.filter(puzzle=puzzle_id, mode=Mode.DAILY).select_related("player")
    solving = attempts.filter(
        outcome=Outcome.OPEN,
        clock_state=ClockState.RUNNING,
        heard_at__gt=now - timedelta(milliseconds=SILENCE_MS),
    )
    count = solving.count()
    handful = list(solving.filter(pk__in=shown).order_by("pk")) if shown else []
    if len(handful) < min(count, HANDFUL):
        handful += solving.exclude(pk__in=shown).order_by("-pk")[: HANDFUL - len(handful)]
    wins = attempts.filter(outcome=Outcome.WON, removed_at=None, player__is_active=True)
    finished = wins.order_by("-ended_at")[:RECENT_FINISHES]
    return Census(
        solving=count,
        solvers=[Solver(x.pk, str(x.player), x.progress, x.goal) for x in handful],
        finishes=[Finish(x.pk, str(x.player), x.elapsed_ms, x.score) for x in finished],
    )


def progress_of(attempt_ids: Collection[int]) -> dict[int, int]:
    return dict(Attempt.objects.filter(pk__in=attempt_ids).values_list("pk", "progress"))
