"""Commits that need not wait for the disk."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def without_fsync() -> Iterator[None]:
    """For bookkeeping that a power cut may take back, though a crash of the process may not.

    SQLite's one writer keeps every other waiting for as long as the disk takes. Its log stays whole
    either way, and the next ordinary commit makes these durable too.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous = {usual}")
