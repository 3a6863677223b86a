"""A few lasting threads, which take waiting work in order of priority."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from hub.http import Priority

Result = TypeVar("Result")


class PageQueue:
    """Earliest deadline first, so work that has waited out its priority is overtaken no more."""

    def __init__(self, threads: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._waiting: PriorityQueue[tuple[float, int, Future[Any], Callable[[], Any]]]
        self._waiting = PriorityQueue()
        self._arrivals = count()

    @property
    def length(self) -> int:
        return self._waiting.qsize()

    async def run(self, work: Callable[[], Result], priority: Priority) -> Result:
        """If this is cancelled while it waits, the work is never done."""
        future: Future[Result] = Future()
        due = time.monotonic() + priority.value
        self._waiting.put((due, next(self._arrivals), future, partial(copy_context().run, work)))
        self._threads.submit(self._run_next)
        return await asyncio.wrap_future(future)

    def _run_next(self) -> None:
        *_, future, work = self._waiting.get_nowait()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
