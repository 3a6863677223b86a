"""A few lasting threads, which take waiting work in order of priority."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple, TypeVar

from hub.http import Priority

Result = TypeVar("Result")

GIVE_WAY_SECONDS = 0.025
"""After each job, so that work is slowed and never stopped."""


class Job(NamedTuple):
    due: float
    arrival: int
    future: Future[Any]
    work: Callable[[], Any]


class PageQueue:
    """Earliest deadline first, so work that has waited out its priority is overtaken no more."""

    def __init__(
        self,
        threads: int,
        name: str,
        alone_seconds: float = 0,
        should_give_way: Callable[[], bool] = lambda: False,
    ) -> None:
        """No work begins beside other work until that has run for `alone_seconds`."""
        self._should_give_way = should_give_way
        self._alone_seconds = alone_seconds
        self._held_until = 0.0
        self._latest: Job | None = None
        self._lock = threading.Lock()
        self._threads = ThreadPoolExecutor(threads, name)
        self._waiting: list[Job] = []
        self._arrivals = count()

    @property
    def length(self) -> int:
        return len(self._waiting)

    async def run(self, work: Callable[[], Result], priority: Priority) -> Result:
        """If this is cancelled while it waits, the work is never done."""
        future: Future[Result] = Future()
        due, in_context = time.monotonic() + priority.value, partial(copy_context().run, work)
        with self._lock:
            heappush(self._waiting, Job(due, next(self._arrivals), future, in_context))
        self._threads.submit(self._work)
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        """Go on until nothing waits, which is cheaper than waking a thread for each job."""
        while job := self._take_turn():
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(job.work())
                except BaseException as error:
                    job.future.set_exception(error)
            with self._lock:
                if self._latest is job:
                    self._latest, self._held_until = None, 0
                if self._should_give_way():
                    self._held_until = time.monotonic() + GIVE_WAY_SECONDS

    def _take_turn(self) -> Job | None:
        while True:
            with self._lock:
                if not self._waiting:
                    return None
                if (seconds := self._held_until - time.monotonic()) <= 0:
                    self._latest = heappop(self._waiting)
                    self._held_until = time.monotonic() + self._alone_seconds
                    return self._latest
            time.sleep(seconds)
