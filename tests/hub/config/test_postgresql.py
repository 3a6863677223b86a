"""The pool, when PostgreSQL has ended its connections or takes none."""

import os

import psycopg
import pytest
from django.db import OperationalError, connection

from hub.accounts.models import Player
from tests.support.threads import at_once
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")


@pytest.fixture
def operator(transactional_db):
    """Another connection, made once ours has left eight in the pool."""
    connection.close()
    at_once(lambda _: None, range(8))
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as operator:
        yield operator
        allow_connections(operator, True)
    eventually(can_query)


def end_connections(operator):
    ours = "FROM pg_stat_activity WHERE datname = %s", [connection.settings_dict["NAME"]]
    operator.execute(f"SELECT pg_terminate_backend(pid) {ours[0]}", ours[1])
    eventually(lambda: not operator.execute(f"SELECT 1 {ours[0]}", ours[1]).fetchall())


def allow_connections(operator, allowed):
    name = connection.settings_dict["NAME"]
    operator.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}")


def can_query():
    try:
        return not Player.objects.exists()
    except OperationalError:
        return False


def test_the_first_query_after_a_restart_succeeds_however_many_connections_died(operator):
    end_connections(operator)
    assert can_query()


def test_in_an_outage_callers_get_its_cause_and_do_not_queue_at_the_pool(operator):
    allow_connections(operator, False)
    end_connections(operator)
    queued = connection.pool.get_stats().get("requests_queued")
    for _ in range(3):
        with pytest.raises(OperationalError, match="not currently accepting connections"):
            Player.objects.exists()
    assert connection.pool.get_stats().get("requests_queued") == queued


def test_the_server_is_asked_to_notice_a_client_that_has_vanished(db):
    with connection.cursor() as cursor:
        cursor.execute("SHOW tcp_keepalives_idle")
        assert cursor.fetchone() == ("5",)
