"""Work that runs on the event loop with nobody waiting for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start `work` without waiting for it, and log it if it fails."""
    # A fresh context: one inherited from a view's thread would carry its connection and locks.
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_reap)
    return task


def _reap(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("Background work failed", exc_info=error)


class CoalescedTask:
    """Work that is asked for often and done once for many askings, never twice at the same time."""

    def __init__(self, work: Callable[[], Awaitable[None]], rest_seconds: float = 0) -> None:
        self._work = work
        self._rest_seconds = rest_seconds
        self._is_due = False
        self._task: asyncio.Task[None] | None = None

    def schedule(self) -> None:
        self._is_due = True
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    async def _run(self) -> None:
        while self._is_due:
            self._is_due = False
            await self._work()
            if self._rest_seconds:
                await asyncio.sleep(self._rest_seconds)
