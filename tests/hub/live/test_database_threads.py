import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from hub.live import database

pytestmark = pytest.mark.stack("cluster")


def backend():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return cursor.fetchone()[0]


def test_a_connection_that_died_while_idle_fails_no_work(transactional_db, monkeypatch):
    monkeypatch.setattr(database, "TRUSTED_SECONDS", 0)
    thread = database.DatabaseThread("test")
    with ThreadPoolExecutor(1) as loop:
        first = loop.submit(asyncio.run, thread.run(backend)).result()
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(%s, 20000)", [first])
        assert loop.submit(asyncio.run, thread.run(backend)).result() != first
    database.DatabaseThread.disconnect_all()
