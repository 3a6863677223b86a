"""The Daily as a shared race.

A process polls the database for a handful of solvers, rather than hearing of everyone's moves, so
neither it nor any player pays more as the crowd grows.
"""

import asyncio
import logging

from django.db import Error as DatabaseFailure
from msgspec.structs import replace

from hub import clock
from hub.live.database import feeds_thread
from hub.live.fan_out import fan_out
from hub.live.socket import TypedSocket
from hub.live.spawn import Chore
from hub.races.crowd.census import Census, progress_of, take_census

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.15
CENSUS_SECONDS = 1.5
REST_PER_WORK = 9
"""In a busy process a look is slow, and the next is put off for the sake of those who play."""
LONGEST_REST_SECONDS = 3


class CrowdFeed:
    def __init__(self, puzzle_id: int) -> None:
        self.sockets: set[TypedSocket] = set()
        self._puzzle_id = puzzle_id
        self._census: Census | None = None
        self._counted_at = float("-inf")
        self._polling = Chore(self._poll)

    async def add(self, socket: TypedSocket) -> None:
        self.sockets.add(socket)
        self._polling.ask()
        if self._census:
            await socket.tell(self._census)

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while self.sockets:
            started = loop.time()
            try:
                census = await self._look(started)
            except DatabaseFailure as error:
                logger.warning("The crowd could not be counted: %s", error)
                await asyncio.sleep(CENSUS_SECONDS)
                continue
            rest = min((loop.time() - started) * REST_PER_WORK, LONGEST_REST_SECONDS)
            if census != self._census:
                self._census = census
                await fan_out(self.sockets, census)
            await asyncio.sleep(max(started + POLL_SECONDS - loop.time(), rest))

    async def _look(self, moment: float) -> Census:
        last = self._census
        shown = [solver.attempt for solver in last.solvers] if last else []
        if last is None or moment - self._counted_at >= CENSUS_SECONDS:
            self._counted_at = moment
            return await feeds_thread.run(take_census, self._puzzle_id, shown, clock.now())
        progress = await feeds_thread.run(progress_of, shown) if shown else {}
        moved = [replace(x, progress=progress.get(x.attempt, x.progress)) for x in last.solvers]
        return replace(last, solvers=moved)
