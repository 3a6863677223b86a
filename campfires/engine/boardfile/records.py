"""Read boards written as JSON: an object with `rows`, a list of strings."""

import json
from collections.abc import Iterator
from typing import Any

from campfires.engine.boardfile.labels import meadow_of, split
from campfires.engine.meadow import BadBoard, Meadow
from hub.protocol import Text


def is_record(line: str) -> bool:
    return line.startswith(("{", '["', "[[")) or '"rows"' in line


def read_record(line: str) -> Meadow:
    record = _parse(line.removesuffix(","))
    rows = record.get("rows") if isinstance(record, dict) else None
    if not (rows and isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        raise BadBoard(Text('expected a JSON object whose "rows" is a list of strings'))
    return meadow_of([split(row) for row in rows])


def split_document(lines: list[str]) -> Iterator[tuple[int, Any]] | None:
    """Pair each record with its line, if the file is one JSON array or one indented object."""
    try:
        document = _parse("\n".join(lines))
    except BadBoard:
        return None
    if not isinstance(document, list | dict):
        return None
    records = document if isinstance(document, list) else [document]
    # The parser keeps no positions, so a record is placed by its key where that is unambiguous.
    starts = [number for number, line in enumerate(lines, start=1) if '"rows"' in line]
    if len(starts) != len(records):
        starts = [1] * len(records)
    return zip(starts, records, strict=True) if records else None


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = Text("the JSON is broken at column {column}: {detail}")
        raise BadBoard(cause.given(column=error.colno, detail=error.msg)) from None
    except (ValueError, RecursionError):
        cause = Text("the JSON is nested too deeply, or holds too long a number")
        raise BadBoard(cause) from None
