"""What reading a board file yields: boards, and faults where a board should have been."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from campfires.engine.meadow import BadBoard, Meadow


class Board(NamedTuple):
    line: int
    meadow: Meadow


class Fault(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


Entry: TypeAlias = Board | Fault


def entry_at(line: int, read: Callable[[str], Meadow], text: str) -> Entry:
    try:
        return Board(line, read(text))
    except BadBoard as error:
        return Fault(line, str(error))
