"""All of a run's racers: connected, set going, and sent home."""

import asyncio
import gc
import resource
import time
from collections.abc import Callable

import aiohttp

from bench.sockets.racer import Racer
from bench.sockets.script import Notes, Part

CONNECTING_AT_ONCE = 10


class Field:
    def __init__(self, parts: list[Part], port: int) -> None:
        self.notes = Notes()
        self._parts = parts
        self._racers = [Racer(part, port, self.notes) for part in parts]

    async def connect(self) -> None:
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        for first in range(0, len(self._racers), CONNECTING_AT_ONCE):
            some = self._racers[first : first + CONNECTING_AT_ONCE]
            await asyncio.gather(*(racer.connect(self._http) for racer in some))

    def postpone_if_late(self) -> None:
        """The racers then begin some seconds into their races, and play just as they would have."""
        if (late := time.time() + 3 - self._starts_at) > 0:
            for part in self._parts:
                part.starts_at += late

    async def wait_for_the_start(self) -> None:
        if time.time() > self._starts_at - 1:
            raise RuntimeError("the racers did not connect in time; is the machine busy?")
        gc.collect()
        await asyncio.sleep(self._starts_at - 1 - time.time())

    async def race(self, sample: Callable[[], object]) -> None:
        gc.disable()  # The driver's own pauses would be counted as the server's.
        racing = asyncio.gather(*(racer.race() for racer in self._racers))
        while not racing.done():
            sample()
            await asyncio.wait([racing], timeout=0.5)
        racing.result()
        await asyncio.sleep(0.5)  # The last progress is still on its way.
        gc.enable()

    async def leave(self) -> None:
        await asyncio.gather(*(racer.leave() for racer in self._racers))
        await self._http.close()

    @property
    def _starts_at(self) -> float:
        return min(part.starts_at for part in self._parts)


def spread(seconds: list[float]) -> tuple[float, float]:
    """The median and p99, in milliseconds."""
    ordered = sorted(seconds)
    return 1000 * ordered[len(ordered) // 2], 1000 * ordered[len(ordered) * 99 // 100]


def allow_many_sockets() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
