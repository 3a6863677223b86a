"""Who is on a Daily right now. Each query is made once per process, however many are asking."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import msgspec

from hub.accounts.models import Player
from hub.attempts.models import COUNTED_AWAY_MS, Attempt, ClockState, Mode, Outcome
from hub.attempts.stopwatch import SILENCE_MS
from hub.live.messages import Message

HANDFUL = 5
RECENT_FINISHES = 3
WHO = ("pk", "player__username", "player__is_guest")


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
    away_ms: int


class Census(Message, tag="crowd", frozen=True):
    solving: int
    solvers: list[Solver]
    finishes: list[Finish]


def take_census(puzzle_id: int, shown: Collection[int], now: datetime) -> Census:
    """Count the solvers and pick a handful: those already `shown`, then the newest."""
    attempts = Attempt.objects.filter(puzzle=puzzle_id, mode=Mode.DAILY)
    solving = attempts.filter(
        outcome=Outcome.OPEN,
        clock_state=ClockState.RUNNING,
        heard_at__gt=now - timedelta(milliseconds=SILENCE_MS),
    )
    count, lanes = solving.count(), solving.values_list(*WHO, "progress", "goal")
    handful = list(lanes.filter(pk__in=shown).order_by("pk")) if shown else []
    if len(handful) < min(count, HANDFUL):
        handful += lanes.exclude(pk__in=shown).order_by("-pk")[: HANDFUL - len(handful)]
    wins = attempts.filter(outcome=Outcome.WON, player__is_active=True)
    wins = wins.filter(removed_at=None, held_at=None)
    finished = wins.order_by("-ended_at").values_list(*WHO, "elapsed_ms", "score", COUNTED_AWAY_MS)
    return Census(
        solving=count,
        solvers=[Solver(*_named(*row)) for row in handful],
        finishes=[Finish(*_named(*row)) for row in finished[:RECENT_FINISHES]],
    )


def _named(attempt: int, username: str, is_guest: bool, *figures: int) -> tuple[Any, ...]:
    return attempt, str(Player(username=username, is_guest=is_guest)), *figures


def progress_of(attempt_ids: Collection[int]) -> dict[int, int]:
    return dict(Attempt.objects.filter(pk__in=attempt_ids).values_list("pk", "progress"))
