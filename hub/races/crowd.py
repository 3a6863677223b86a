"""The Daily as a shared race.

A process polls the database for a handful of solvers, rather than hearing of everyone's moves, so
neither it nor any player pays more as the crowd grows.
"""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import Error as DatabaseFailure
from django.db.models import Count, QuerySet
from msgspec.structs import replace

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import COUNTED_AWAY_MS, Attempt, ClockState, Outcome
from hub.attempts.modes import Mode
from hub.attempts.stopwatch import SILENCE_MS
from hub.live.background import CoalescedTask
from hub.live.consumers import BaseConsumer, fan_out
from hub.live.database import feeds_thread
from hub.live.messages import Message
from hub.prepared import prepared

logger = logging.getLogger(__name__)

HANDFUL = 5
RECENT_FINISHES = 3
WHO = ("pk", "player__username", "player__is_guest")
LANE = (*WHO, "progress", "goal")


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


class CrowdNews(Message, tag="crowd", frozen=True):
    solving: int
    solvers: list[Solver]
    finishes: list[Finish]


def read_crowd(puzzle_id: int, shown: Collection[int], now: datetime) -> CrowdNews:
    """Count the solvers and pick a handful: those already `shown`, then the newest."""
    since = now - timedelta(milliseconds=SILENCE_MS)
    count = sum(number for (number,) in _count(puzzle_id, since))
    handful = _lanes_among(puzzle_id, since, *shown) if shown else []
    if len(handful) < min(count, HANDFUL):
        newest = [lane for lane in _newest_lanes(puzzle_id, since) if lane[0] not in shown]
        handful += newest[: HANDFUL - len(handful)]
    return CrowdNews(
        solving=count,
        solvers=[Solver(*_named(*row)) for row in handful],
        finishes=[Finish(*_named(*row)) for row in _finishes(puzzle_id)],
    )


def _solving(puzzle_id: int, since: datetime) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(puzzle=puzzle_id, mode=Mode.DAILY, outcome=Outcome.OPEN)
    return attempts.filter(clock_state=ClockState.RUNNING, heard_at__gt=since)


@prepared
def _count(puzzle_id: int, since: datetime) -> QuerySet[Attempt, tuple[int]]:
    return _solving(puzzle_id, since).values("puzzle").annotate(all=Count("*")).values_list("all")


@prepared
def _lanes_among(puzzle_id: int, since: datetime, *ids: int) -> QuerySet[Attempt, Any]:
    return _solving(puzzle_id, since).filter(pk__in=ids).order_by("pk").values_list(*LANE)


@prepared
def _newest_lanes(puzzle_id: int, since: datetime) -> QuerySet[Attempt, Any]:
    return _solving(puzzle_id, since).order_by("-pk").values_list(*LANE)[:HANDFUL]


@prepared
def _finishes(puzzle_id: int) -> QuerySet[Attempt, Any]:
    wins = Attempt.objects.filter(puzzle=puzzle_id, mode=Mode.DAILY, outcome=Outcome.WON)
    wins = wins.filter(player__is_active=True, removed_at=None, held_at=None).order_by("-ended_at")
    return wins.values_list(*WHO, "elapsed_ms", "score", COUNTED_AWAY_MS)[:RECENT_FINISHES]


def _named(attempt: int, username: str, is_guest: bool, *figures: int) -> tuple[Any, ...]:
    return attempt, str(Player(username=username, is_guest=is_guest)), *figures


def progress_of(attempt_ids: Collection[int]) -> dict[int, int]:
    return dict(_progress(*attempt_ids))


@prepared
def _progress(*ids: int) -> QuerySet[Attempt, tuple[int, int]]:
    return Attempt.objects.filter(pk__in=ids).values_list("pk", "progress")


POLL_SECONDS = 0.15
COUNT_SECONDS = 1.5
REST_PER_WORK = 9
"""In a busy process a look is slow, and the next is put off for the sake of those who play."""
LONGEST_REST_SECONDS = 3


class CrowdFeed:
    def __init__(self, puzzle_id: int) -> None:
        self.sockets: set[BaseConsumer] = set()
        self._puzzle_id = puzzle_id
        self._news: CrowdNews | None = None
        self._counted_at = float("-inf")
        self._polling = CoalescedTask(self._poll)

    async def add(self, socket: BaseConsumer) -> None:
        self.sockets.add(socket)
        self._polling.schedule()
        if self._news:
            await socket.send_message(self._news)

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while self.sockets:
            started = loop.time()
            try:
                news = await self._look(started)
            except DatabaseFailure as error:
                logger.warning("The crowd could not be counted: %s", error)
                await asyncio.sleep(COUNT_SECONDS)
                continue
            rest = min((loop.time() - started) * REST_PER_WORK, LONGEST_REST_SECONDS)
            if news != self._news:
                self._news = news
                await fan_out(self.sockets, news)
            await asyncio.sleep(max(started + POLL_SECONDS - loop.time(), rest))

    async def _look(self, moment: float) -> CrowdNews:
        last = self._news
        shown = [solver.attempt for solver in last.solvers] if last else []
        if last is None or moment - self._counted_at >= COUNT_SECONDS:
            self._counted_at = moment
            return await feeds_thread.run(read_crowd, self._puzzle_id, shown, clock.now())
        progress = await feeds_thread.run(progress_of, shown) if shown else {}
        moved = [replace(x, progress=progress.get(x.attempt, x.progress)) for x in last.solvers]
        return replace(last, solvers=moved)
