"""Django's PostgreSQL backend, made quick to fail in an outage and quick to recover from one.

Left to itself, psycopg's pool makes every caller wait out its whole timeout while the server is
down, one after another on the threads that sockets share. Once the server is back, it finds its
dead connections one at a time, and sleeps twice as long after each.

It relies on nothing that outlasts a transaction, so PgBouncer may pool by transaction.
"""

import select
import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from hub.operations.logs import in_one_line

SECONDS_BETWEEN_PROBES = 0.25
# Or the server would keep the row locks of a machine that has vanished, for two hours.
WATCH_THE_LINE = """
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_user_timeout = 10000
"""


class CircuitBreaker:
    """Once the server is in doubt, lets nobody queue at the pool until it has answered again."""

    def __init__(self) -> None:
        self.is_in_doubt = False
        self._lock = threading.Lock()
        self._failure = ""
        self._next_probe = 0.0

    def require_server(self, parameters: dict[str, Any]) -> None:
        with self._lock:
            if self.is_in_doubt and time.monotonic() >= self._next_probe:
                self._probe(parameters)
            if self.is_in_doubt:
                raise psycopg.OperationalError(self._failure)

    def _probe(self, parameters: dict[str, Any]) -> None:
        try:
            with psycopg.connect(**parameters, autocommit=True) as connection:
                connection.execute("SELECT 1")  # PgBouncer lets a client in with its server down.
        except psycopg.OperationalError as error:
            self._failure = in_one_line(error)
            self._next_probe = time.monotonic() + SECONDS_BETWEEN_PROBES
        else:
            self.is_in_doubt = False


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool[Any] | None
    _breakers: dict[str, CircuitBreaker] = {}

    @property
    def breaker(self) -> CircuitBreaker:
        """Shared by all threads, as the pool is."""
        return self._breakers.setdefault(self.alias, CircuitBreaker())

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        try:
            return self._take_from_pool(conn_params)
        except _Stale:
            self.pool.drain()  # What ended one connection has most likely ended them all.
            return self._take_from_pool(conn_params)

    def _take_from_pool(self, parameters: dict[str, Any]) -> Any:
        assert self.pool
        self.breaker.require_server(parameters)
        try:
            connection = super().get_new_connection(parameters)
        except psycopg.OperationalError:
            self.breaker.is_in_doubt = True
            raise
        try:
            if _has_been_written_to(connection):
                self.pool.check_connection(connection)
        except psycopg.Error as error:
            self.breaker.is_in_doubt = True
            self.pool.putconn(connection)
            raise _Stale(*error.args) from error
        return connection

    def chunked_cursor(self) -> Any:
        """For `QuerySet.iterator`, which therefore streams only within a transaction."""
        # Outside one, PgBouncer may send each fetch to a session that has no such cursor.
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def _configure_connection(self, connection: Any) -> bool:
        connection.execute(WATCH_THE_LINE)
        super()._configure_connection(connection)  # type: ignore[misc]
        return True  # There is something to commit.

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            self.breaker.is_in_doubt = True
        super()._close()  # type: ignore[misc]


def _has_been_written_to(connection: psycopg.Connection[Any]) -> bool:
    """A server writes to an idle connection when it ends it. Looking costs no round trip."""
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))


class _Stale(psycopg.OperationalError):
    """A connection died while it lay in the pool."""
