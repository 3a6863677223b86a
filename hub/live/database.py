"""The threads in which sockets reach the database."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connections

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

OUTAGES = (OperationalError, InterfaceError)
"""Failures of the database itself, rather than of what was asked of it."""

TRUSTED_SECONDS = 1
"""A connection that has lain idle for longer may have died with its server."""
SHARED_THREADS = 4 if settings.DATABASE_URL else 1
"""One suits SQLite's one writer. On PostgreSQL a rush would queue behind its round trips."""
shared_threads = ThreadPoolExecutor(SHARED_THREADS, "sockets")


async def with_database(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """For what a socket does now and then, such as opening.

    Channels' `database_sync_to_async` does the same, but takes longer than most of this work does.
    """

    def visit() -> Result:
        try:
            return work(*arguments)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(shared_threads, visit)


class DatabaseThread:
    """A thread that keeps a connection of its own, for work that is done many times a second."""

    _all: ClassVar[list["DatabaseThread"]] = []

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._used_at = 0.0
        self._all.append(self)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def run_or_disconnect() -> Result:
            if settings.DATABASE_URL and time.monotonic() - self._used_at > TRUSTED_SECONDS:
                connections.close_all()  # The pool checks the one that it gives out next.
            self._used_at = time.monotonic()
            try:
                return work(*arguments)
            except OUTAGES:
                connections.close_all()  # The next call gets a new connection.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run_or_disconnect)

    @classmethod
    def disconnect_all(cls) -> None:
        for each in cls._all:
            each._thread.submit(connections.close_all).result()


feeds_thread = DatabaseThread("feeds")
