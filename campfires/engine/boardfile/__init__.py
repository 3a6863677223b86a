"""Read a file of boards: grids, JSON Lines and puzz.link addresses, in any mixture."""

import json
from collections.abc import Iterator

from campfires.engine.boardfile import labels, puzzlink, records
from campfires.engine.boardfile.grids import Line, Paragraph, read_grids
from campfires.engine.boardfile.results import Board, Fault, Parsed, Results, parse_at
from campfires.engine.boardfile.text import MOST_BYTES, lines_of
from hub.protocol import Plural, Text, UnreadableFile

__all__ = ["MOST_BYTES", "Board", "Fault", "Parsed", "read_boards"]

_LONGEST_LINE = 10_000
_REMARKS = ("#", "//", "```")
# An underline or a spreadsheet's empty row is as good as a blank line.
_FILLERS = "-=_*~ \t,;\"'“”"


def read_boards(data: bytes) -> list[Parsed]:
    """Return the boards and faults in file order. One bad board never hides the others."""
    lines, results = lines_of(data), Results()
    if document := records.split_document(lines):
        for start, record in document:
            if results.give_up_at(start):
                break
            results.add(parse_at(start, records.read_record, json.dumps(record)))
    else:
        for entry in read_grids(_paragraphs(lines, results)):
            results.add(entry)
    if not results.entries:
        raise UnreadableFile(
            Text("no board found; expected a grid, JSON Lines or a puzz.link address")
        )
    return sorted(results.entries, key=lambda entry: entry.line)


def _paragraphs(lines: list[str], results: Results) -> Iterator[Paragraph]:
    """Yield what may be grids. A board that takes one line goes straight to `findings`."""
    paragraph: Paragraph = []
    among_records = False
    for number, line in enumerate(lines, start=1):
        if not line.strip(_FILLERS):
            among_records = False
            continue
        if line.startswith(_REMARKS):
            continue
        if paragraph and paragraph[-1].number != number - 1:
            yield paragraph
            paragraph = []
        if results.give_up_at(number):
            break
        if not records.is_record(line) and puzzlink.is_address(line):
            results.add(parse_at(number, puzzlink.decode, line))
        elif among_records or records.is_record(line):
            # Text that directly follows a record is a damaged record, not a title.
            among_records = True
            results.add(parse_at(number, records.read_record, line))
        else:
            paragraph += _as_row(number, line, results)
    if paragraph:
        yield paragraph


def _as_row(number: int, line: str, results: Results) -> list[Line]:
    if len(line) > _LONGEST_LINE:
        cause = Plural(
            "{count:,} character is too many for a row or a title",
            "{count:,} characters are too many for a row or a title",
            count=len(line),
        )
        results.add(Fault(number, cause))
        return []
    cells = labels.split(line)
    return [Line(number, cells)] if cells else []
