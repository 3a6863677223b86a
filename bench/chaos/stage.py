"""What the players and the faults of one run share."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import psycopg

from bench.chaos.notes import Notes
from bench.chaos.plan import Plan
from bench.sockets.script import moves_for

PATIENCE_SECONDS = 240
"""Only turns a hang into a failure."""

Found = TypeVar("Found")


class GaveUp(Exception):
    pass


@dataclass
class Stage:
    cluster: Any
    plan: Plan
    notes: Notes = field(default_factory=Notes)
    midnight: asyncio.Event = field(default_factory=asyncio.Event)
    """Once it is set, nobody begins anything but the new day's Daily."""
    is_hurrying: bool = False
    _puzzles: dict[str, asyncio.Task[Any]] = field(default_factory=dict)

    def seconds_a_move(self) -> float:
        return self.plan.seconds_a_move / (4 if self.is_hurrying else 1)

    async def sql(self, statement: str, *parameters: Any) -> Any:
        return await asyncio.to_thread(self.cluster.sql, statement, parameters or None)

    async def winning_moves(self, attempt_id: int, board: str) -> list[str]:
        """`board` is any name for the puzzle, which is looked up once for all who play it."""
        if board not in self._puzzles:
            self._puzzles[board] = asyncio.create_task(self._look_up(attempt_id))
        game, spec, line = await self._puzzles[board]
        return moves_for(spec, random.Random(attempt_id)) if game == "campfires" else line

    async def _look_up(self, attempt_id: int) -> Any:
        puzzle = "SELECT puzzle_id FROM attempts_attempt WHERE id = %s"
        while True:
            try:
                query = f"SELECT game, spec, line FROM puzzles_puzzle WHERE id = ({puzzle})"
                return (await self.sql(query, attempt_id))[0]
            except psycopg.OperationalError:
                await asyncio.sleep(0.25)


async def until(what: str, probe: Callable[[], Found], every: float = 0.1) -> Found:
    """Return the first true value of `probe`, which may block."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := await asyncio.to_thread(probe)):  # noqa: ASYNC110
                await asyncio.sleep(every)
    except TimeoutError:
        raise GaveUp(f"gave up waiting until {what}") from None
    return found
