"""Querysets that are compiled to SQL once, for the few that every visit runs.

Building and compiling a queryset takes five to ten times as long as an indexed lookup does.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import msgspec
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    Expression,
    Field,
    IntegerField,
    Model,
    QuerySet,
    TextField,
)
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

PLAIN = (BooleanField, CharField, IntegerField, TextField)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    The function is called with placeholders, so it may only hand its arguments to lookups, and
    never test them. They are positional and not None; `*ids` serves for `pk__in=ids`, or for a
    foreign key's `key__pk__in=ids`. The rows are models, with any `select_related` and annotations,
    or the tuples of a plain `values_list`.
    """
    build_any: Callable[..., QuerySet[Any, Row]] = build

    named = build.__code__.co_argcount

    @cache
    def statement(count: int) -> Statement | None:
        try:
            return Statement(build_any(*map(Placeholder, range(count))))
        except EmptyResultSet:
            return None

    @wraps(build)
    def run(*arguments: Any) -> list[Any]:
        if (listed := len(arguments) - named) > 2:
            # Up to a power of two, so that a few statements serve lists of any length.
            arguments += arguments[-1:] * (2 ** (listed - 1).bit_length() - listed)
        compiled = statement(len(arguments))
        return list(compiled.rows(arguments)) if compiled else []

    return run  # type: ignore[return-value]


def save_fields(instance: Model, *names: str) -> None:
    """`save(update_fields=names)`, for a row that the caller has locked and for plain values."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(instance), names)
    values = [each.get_db_prep_save(getattr(instance, each.attname), connection) for each in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, instance.pk])


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields: list[Any] = [meta.get_field(name) for name in (*names, meta.pk.name)]
    *changes, key = (f"{quote(each.column)} = %s" for each in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(changes)} WHERE {key}", fields[:-1]


def plain_rows(sql: str, parameters: Any, width: int) -> list[tuple[Any, ...]]:
    """The rows of a query that selects only whole numbers and text.

    SQLite's driver gives the interpreter lock away for each row, and in a busy process getting it
    back costs far more than the row. So they come packed into one.
    """
    if connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        return _fetch(sql, parameters)
    names = ",".join(f"c{number}" for number in range(width))
    packed = f"WITH q({names}) AS ({sql}) SELECT json_group_array(json_array({names})) FROM q"
    return msgspec.json.decode(
        _fetch(f"SELECT ({packed})", parameters)[0][0], type=list[tuple[Any, ...]]
    )


def _fetch(sql: str, parameters: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


class Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = self._compiler.as_sql()
        self._parameters = {f"p{number}": each for number, each in enumerate(parameters)}
        # Named, because Django's SQLite backend rewrites `%s` with a slow regular expression.
        self._sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self._parameters)
        columns = [column for column, *_ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)
        self._width = len(columns)
        self._is_plain = all(isinstance(each.output_field, PLAIN) for each in columns)
        self._model = queryset.model if queryset.query.default_cols else None
        if self._model:
            layout = self._compiler.klass_info
            self._own = slice(layout["select_fields"][0], layout["select_fields"][-1] + 1)
            self._names = [column.target.attname for column in columns[self._own]]
            self._related = get_related_populators(layout, self._compiler.select, DEFAULT_DB_ALIAS)

    def rows(self, arguments: tuple[Any, ...]) -> Iterator[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [_adapt(each, connection) for each in arguments]
        parameters = {
            name: values[each.position] if isinstance(each, Placeholder) else each
            for name, each in self._parameters.items()
        }
        rows: Iterable[Any]
        if self._is_plain:
            rows = plain_rows(self._sql, parameters, self._width)
        else:
            rows = _fetch(self._sql, parameters)
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return map(self._instance if self._model else tuple, rows)

    def _instance(self, row: Any) -> Model:
        assert self._model
        instance: Model = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own])
        for related in self._related:
            related.populate(row, instance)
        for name, position in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[position])
        return instance


def _adapt(value: Any, connection: Any) -> Any:
    match value:
        case Model():
            return value.pk
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
        case date():
            return connection.ops.adapt_datefield_value(value)
    return value
