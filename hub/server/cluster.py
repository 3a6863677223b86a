"""What a cluster's processes insist on before they start."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from psycopg import Connection
from psycopg import Error as PostgresFailure
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from hub.operations.logs import in_one_line

SECONDS_TO_CONNECT = 5
MIGRATION_LOCK = int.from_bytes(b"fireside")


def require_services() -> None:
    if not settings.DATABASE_URL:
        raise CommandError(
            "this command is for a cluster, and needs DATABASE_URL and REDIS_URL. "
            "Without them, `fireside serve` does everything."
        )
    require_postgres()
    _reach_redis(settings.REDIS_URL, "REDIS_URL")
    for number, url in enumerate(settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"], 1):
        if url != settings.REDIS_URL:
            _reach_redis(url, f"address {number} of FIRESIDE_CHANNEL_LAYER_URLS")


def require_postgres() -> None:
    with connect_to_postgres() as server:
        encoding = server.info.parameter_status("server_encoding")
    # A server set up with no locale has SQL_ASCII, which fails only when a player types an accent.
    if encoding != "UTF8":
        raise CommandError(
            f"the database at DATABASE_URL is in {encoding}, and must be in UTF8. "
            "Make one with `createdb --encoding UTF8 --template template0`."
        )


def require_release() -> None:
    require_services()
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            f"the database has unapplied migrations, from {plan[0][0]} on. "
            "Run `fireside release` first."
        )


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Wait for any other process that is migrating."""
    # The lock is a transaction's. PgBouncer would keep a session's after this process had gone.
    with connect_to_postgres() as holder, holder.transaction():
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def connect_to_postgres() -> Connection:
    """Go round the pool, which would only say that it had timed out, and not why."""
    parameters = connection.get_connection_params() | {"connect_timeout": SECONDS_TO_CONNECT}
    try:
        return Connection.connect(**parameters, autocommit=True)
    except PostgresFailure as error:
        cause = in_one_line(error)
        raise CommandError(f"cannot use the PostgreSQL at DATABASE_URL: {cause}") from error


def _reach_redis(url: str, name: str) -> None:
    patience = {"socket_connect_timeout": SECONDS_TO_CONNECT, "socket_timeout": SECONDS_TO_CONNECT}
    try:
        client = Redis.from_url(url, retry=Retry(NoBackoff(), 0), **patience)
        with closing(client):
            client.ping()
    except (RedisError, TypeError, ValueError) as error:
        raise CommandError(f"cannot use the Redis at {name}: {error}") from error
