"""Puts a backup in the place of the database, in one transaction.

A backup names the migrations that its rows were written under. Restoring builds that same schema,
loads the rows, and then migrates them as any upgrade would. So any later version can restore it,
into either database, and a released migration must never be edited, squashed or made non-atomic.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import CharField, Field, IntegerField, JSONField, Model, TextField

from hub.operations.backups import file, schema
from hub.operations.backups.file import BackupError, Header, Table
from hub.operations.logs import in_one_line

MADE_BY_MIGRATING = (
    "auth_group",
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "operations_",
)
"""Tables that hold nothing of a site's own until it has players."""


def tables_with_data() -> list[str]:
    with connection.cursor() as cursor:

        def has_rows(table: str) -> bool:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            return cursor.fetchone() is not None

        return [x for x in _our_tables() if not x.startswith(MADE_BY_MIGRATING) and has_rows(x)]


def restore(path: Path, header: Header) -> int:
    """Replace all that the database holds with a verified backup. Return how many rows it had."""
    migrations = schema.in_this_version(header.migrations, str(path))
    models = schema.models_under(migrations)
    with _all_or_nothing():
        _on_each_table(connection.SchemaEditorClass.sql_delete_table)
        _migrate(migrations)
        tables = [model._meta.db_table for model in models.values()]
        _execute(connection.ops.sql_flush(no_style(), tables))  # Migrations may have added rows.
        count = sum(_load(models, table, rows) for table, rows in file.tables(path))
        _execute(connection.ops.sequence_reset_sql(no_style(), list(models.values())))
        if connection.vendor == "postgresql":
            _on_each_table("ANALYZE %(table)s")  # Or it would plan as if they were still empty.
        connection.check_constraints()
        _migrate(None)
        ContentType.objects.clear_cache()
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    return count


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    """Both databases can roll a change of schema back. SQLite first needs its checks put off."""
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            if connection.vendor == "postgresql":
                _execute(["SET LOCAL statement_timeout = 0"])
                _execute(["SET LOCAL idle_in_transaction_session_timeout = 0"])
            else:
                _execute(["PRAGMA mmap_size=0"])  # Or the process would grow with the database.
            yield
    finally:
        ContentType.objects.clear_cache()


def _our_tables() -> list[str]:
    """Whichever version made them. The database may hold other people's too."""
    prefixes = tuple({f"{app}_" for app, _ in MigrationRecorder(connection).applied_migrations()})
    known = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    known.add(MigrationRecorder.Migration._meta.db_table)
    tables = connection.introspection.table_names()
    return [table for table in tables if table in known or table.startswith(prefixes)]


def _on_each_table(statement: str) -> None:
    _execute([statement % {"table": connection.ops.quote_name(x)} for x in _our_tables()])


def _migrate(only: list[schema.Migration] | None) -> None:
    def settle(action: str, *_: Any) -> None:
        # PostgreSQL will not alter a table while checks of its rows are waiting for the commit.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph = executor.loader.graph
    wanted = set(graph.nodes if only is None else only)
    plan = executor.migration_plan(graph.leaf_nodes())
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in wanted])


def _load(models: dict[str, type[Model]], table: Table, rows: Iterator[list[Any]]) -> int:
    model = models.get(table.model)
    known = {field.attname: field for field in schema.stored_fields(model)} if model else {}
    if model is None or known.keys() != set(table.columns):
        raise BackupError(f"the backup's {table.model} does not match its own migrations.")
    fields = [known[column] for column in table.columns]
    converters = [_converter(field) for field in fields]
    count = 0

    def converted() -> Iterator[list[Any]]:
        nonlocal count
        for row in rows:
            count += 1
            yield [convert(value) for convert, value in zip(converters, row, strict=True)]

    try:
        _insert(model._meta.db_table, [str(field.column) for field in fields], converted())
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        cause = in_one_line(error)
        raise BackupError(f"this database cannot hold a row of {table.model}: {cause}") from error
    return count


def _converter(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    if isinstance(getattr(field, "target_field", field), IntegerField | CharField | TextField):
        return lambda value: value
    database = transaction.get_connection()  # Not the proxy, which is slow a million times over.
    if isinstance(field, JSONField) and not field.null:
        return lambda value: database.ops.adapt_json_value(value, field.encoder)
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _insert(table: str, columns: list[str], rows: Iterator[list[Any]]) -> None:
    """Below the ORM, which would apply `auto_now` and take several times as long."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            slots = ", ".join(["%s"] * len(columns))
            # Django's SQLite cursor holds on to every row that it is given.
            while some := list(islice(rows, schema.ROWS_AT_A_TIME)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({slots})", some)


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
