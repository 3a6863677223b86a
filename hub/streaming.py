"""Writes a JSON document of any length in little memory."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

Row = TypeVar("Row")

ROWS_AT_ONCE = 500
PART_LENGTH = 64 * 1024


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[Row]:
    """In order of id. Unlike `iterator()`, it keeps no cursor open, so any thread may go on."""
    rows = rows.order_by("pk")
    every_id, last = rows.values_list("pk", flat=True), 0
    while ids := list(every_id.filter(pk__gt=last)[:ROWS_AT_ONCE]):
        yield from rows.filter(pk__in=ids)
        last = ids[-1]


def json_in_parts(document: Mapping[str, Any]) -> Iterator[str]:
    """What `JsonResponse` would send. A value that is an iterator becomes a list, as it is read."""
    part = ""
    for piece in _pieces(document):
        part += piece
        if len(part) >= PART_LENGTH:
            yield part
            part = ""
    yield part


def _pieces(document: Mapping[str, Any]) -> Iterator[str]:
    encode = DjangoJSONEncoder().encode
    yield "{"
    for position, (key, value) in enumerate(document.items()):
        yield f"{', ' if position else ''}{encode(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{', ' if n else ''}{encode(item)}" for n, item in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}"
