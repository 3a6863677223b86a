"""Starts work that nobody waits for: on the event loop, or in a Celery worker."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from celery import current_app
from kombu.exceptions import OperationalError as BrokerFailure
from redis import RedisError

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


EXPIRES_SECONDS = 300  # By then beat has asked for the same work.
_being_sent: set[tuple[str, ...]] = set()
_being_sent_lock = threading.Lock()


def wake_worker(task: str, *arguments: str) -> None:
    """Queue work that beat would come round to anyway, so that a broker's failure loses nothing."""
    call = (task, *arguments)

    def send() -> None:
        try:
            current_app.send_task(task, arguments, retry=False, expires=EXPIRES_SECONDS)
        except (BrokerFailure, RedisError) as error:
            logger.warning("%s could not be queued, and is left to beat: %s", task, error)
        finally:
            _being_sent.discard(call)

    # In a thread, because Celery keeps trying a dead broker for seconds, even with `retry=False`.
    with _being_sent_lock:
        if call not in _being_sent:
            _being_sent.add(call)
            threading.Thread(target=send, name="wake-worker", daemon=True).start()
