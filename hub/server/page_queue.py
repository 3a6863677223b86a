"""A few lasting threads, which take waiting work in order of priority."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from hub.http import Priority

Result = TypeVar("Result")


class PageQueue:
    """Earliest deadline first, so work that has waited out its priority is overtaken no more."""

    def __init__(self, threads: int, name: str, alone_seconds: float = 0) -> None:
        """No work begins beside other work until that has run for `alone_seconds`."""
        self._alone_seconds = alone_seconds
        self._alone_until = 0.0
        self._finished = threading.Condition()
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
        with self._turn():
            *_, future, work = self._waiting.get_nowait()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._finished:
            while (seconds := self._alone_until - time.monotonic()) > 0:
                self._finished.wait(seconds)
            self._alone_until = mine = time.monotonic() + self._alone_seconds
        yield
        with self._finished:
            if self._alone_until == mine:
                self._alone_until = 0
                self._finished.notify()
