"""Keeps a long job from shutting players' moves out of SQLite, which has one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep
from typing import Any

from django.db import connection
from django.db.models import QuerySet

LEAST_SECONDS = 0.01
MOST_SECONDS = 0.2
ROWS_PER_DELETE = 500


@contextmanager
def then_rest() -> Iterator[None]:
    """Put this round each short transaction of the job. It then rests for as long as that took.

    SQLite keeps no queue. A waiting writer tries again after about as long as it has waited so
    far, and at least every 100 ms, so it would keep missing a shorter gap.
    """
    began = monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        sleep(min(max(monotonic() - began, LEAST_SECONDS), MOST_SECONDS))


def delete_in_batches(rows: QuerySet[Any], size: int | None = None) -> None:
    """A row that stops matching meanwhile is kept."""
    while keys := list(rows.values_list("pk", flat=True)[: size or ROWS_PER_DELETE]):
        with then_rest():
            rows.filter(pk__in=keys).delete()
