"""A thread with a database connection of its own, for work that sockets do many times a second.

`database_sync_to_async` shares one thread with every handshake and reconnects for every call.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connections

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

OUTAGES = (OperationalError, InterfaceError)
"""Failures of the database itself, rather than of what was asked of it."""


class DatabaseThread:
    _all: ClassVar[list["DatabaseThread"]] = []

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._all.append(self)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def run_or_disconnect() -> Result:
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
