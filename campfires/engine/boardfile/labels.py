"""Read rows of camp labels, for grids and JSON Lines alike."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse
from reprlib import repr as abridged

from campfires.engine.meadow import BadBoard, Meadow, check_shape
from hub.protocol import Plural, Text

# Anything between separators. Quotes count as separators, since spreadsheets add them at will.
_CELL = re.compile(r"""[^\s,;"'“”]+""")
# A column of numbers may come back from a spreadsheet as 01 or 1.0.
_NUMBER = re.compile(r"0{0,3}([0-9]{1,4})(?:\.0+)?")
_LONGEST_LABEL = 2


class BadRow(BadBoard):
    """One row of a board is at fault."""

    def __init__(self, row: int, cause: Text) -> None:
        super().__init__(cause.given(row=row + 1))
        self.row = row


def split(text: str) -> list[str]:
    """Split a row into its squares, whether they are separated or run together."""
    cells: list[str] = _CELL.findall(text)
    if len(cells) == 1:
        return list(cells[0])
    return [number[1] if (number := _NUMBER.fullmatch(cell)) else cell for cell in cells]


@lru_cache(maxsize=1024)
def is_label(cell: str) -> bool:
    """Tell a label (C, 12, R10) from a word or a stray sign."""
    return cell.isalnum() and sum(map(str.isalpha, cell)) <= _LONGEST_LABEL


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """Return the commonest length of a row. A tie goes to the one that makes the board square."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width == len(rows)), default=0)


def meadow_of(rows: Sequence[Sequence[str]]) -> Meadow:
    width = usual_width(rows)
    for index, row in enumerate(rows):
        if stray := next(filterfalse(is_label, row), None):
            cause = Text("row {row} holds {stray}, which is not a letter or a number")
            raise BadRow(index, cause.given(stray=abridged(stray)))
        if len(row) != width:
            cause = Plural(
                "row {row} has {count} square where the other rows have {width}",
                "row {row} has {count} squares where the other rows have {width}",
                count=len(row),
                width=width,
            )
            raise BadRow(index, cause)
    check_shape(width, len(rows))
    folded = [list(map(str.casefold, row)) for row in rows]
    enough_camps = len(set().union(*folded)) >= width
    return Meadow.from_rows(folded if enough_camps else rows)
