"""`bulk_create(update_conflicts=True)`, with its SQL built once.

Every finish runs this inside the journal's commit, where the ORM's would take five times as long.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Field, Model


def upsert(rows: Sequence[Model], unique: tuple[str, ...]) -> None:
    """Store rows of one model, in place of any that have the same values in `unique` columns."""
    if not rows:
        return
    connection = transaction.get_connection()
    statement, fields = _statement(type(rows[0]), unique)
    with connection.cursor() as cursor:
        for row in rows:
            values = [x.get_db_prep_save(getattr(row, x.attname), connection) for x in fields]
            cursor.execute(statement, values)


@cache
def _statement(model: type[Model], unique: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    columns = [str(field.column) for field in fields]
    updates = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in unique)
    statement = f"""
        INSERT INTO {model._meta.db_table} ({", ".join(columns)})
        VALUES ({", ".join(["%s"] * len(columns))})
        ON CONFLICT ({", ".join(unique)}) DO {f"UPDATE SET {updates}" if updates else "NOTHING"}
    """
    return statement, fields
