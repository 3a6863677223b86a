"""One process's figures, and how they reach the database."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Mapping

from django.db import Error as DatabaseFailure
from django.db import connection

from hub import clock
from hub.operations.models import Reading, Role
from hub.tokens import new_token

logger = logging.getLogger(__name__)


class Meter:
    def __init__(self, role: Role) -> None:
        self.role = role
        self.reset()
        os.register_at_fork(after_in_child=self.reset)  # Each of a worker's children counts alone.

    def reset(self) -> None:
        self._process = new_token()
        self._counts: Counter[str] = Counter()
        self._levels: Counter[str] = Counter()
        self._stored: Counter[str] = Counter()
        # Two locks, so that the event loop never waits on the database.
        self._counting = threading.Lock()
        self._reporting = threading.Lock()

    def count(self, amounts: Mapping[str, int]) -> None:
        with self._counting:
            self._counts.update(amounts)

    def shift(self, level: str, by: int) -> None:
        with self._counting:
            self._levels[level] += by

    def report(self, *, has_stopped: bool = False) -> None:
        """Store totals, not increments, so that a report may be lost or repeated without harm."""
        with self._reporting:
            try:
                self._store(has_stopped)
            except DatabaseFailure as error:
                logger.debug("The %s's figures were not stored: %s", self.role, error)
            finally:
                if not connection.in_atomic_block:
                    connection.close()

    def _store(self, has_stopped: bool) -> None:
        with self._counting:
            counts, levels = self._counts.copy(), self._levels.copy()
        fields = {"taken_at": clock.now(), "has_stopped": has_stopped, "levels": levels}
        if not Reading.objects.filter(pk=self._process).update(counts=counts, **fields):
            # If there was a row, pruning has carried its totals over, so they start again here.
            with self._counting:
                self._counts -= self._stored
            counts -= self._stored
            self._stored = Counter()
            Reading.objects.create(process=self._process, role=self.role, counts=counts, **fields)
        self._stored = counts
