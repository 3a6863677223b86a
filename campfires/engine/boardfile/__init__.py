"""Read a file of boards: grids, JSON Lines and puzz.link addresses, in any mixture."""

import json
from collections.abc import Iterator

from campfires.engine.boardfile import labels, puzzlink, records
from campfires.engine.boardfile.entries import Board, Entry, Fault, Findings, entry_at
from campfires.engine.boardfile.grids import Line, Paragraph, read_grids
from campfires.engine.boardfile.text import MOST_BYTES, lines_of
from hub.protocol import Plural, Text, UnreadableFile

__all__ = ["MOST_BYTES", "Board", "Entry", "Fault", "read_boards"]

_LONGEST_LINE = 10_000
_REMARKS = ("#", "//", "```")
# An underline or a spreadsheet's empty row is as good as a blank line.
_FILLERS = "-=_*~ \t,;\"'“”"


def read_boards(data: bytes) -> list[Entry]:
    """Return the boards and faults in file order. One bad board never hides the others."""
    lines, findings = lines_of(data), Findings()
    if document := records.split_document(lines):
        for start, record in document:
            if findings.give_up_at(start):
                break
            findings.add(entry_at(start, records.read_record, json.dumps(record)))
    else:
        for entry in read_grids(_paragraphs(lines, findings)):
            findings.add(entry)
    if not findings.entries:
        raise UnreadableFile(
            Text("no board found; expected a grid, JSON Lines or a puzz.link address")
        )
    return sorted(findings.entries, key=lambda entry: entry.line)


def _paragraphs(lines: list[str], findings: Findings) -> Iterator[Paragraph]:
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
        if findings.give_up_at(number):
            break
        if not records.is_record(line) and puzzlink.is_address(line):
            findings.add(entry_at(number, puzzlink.decode, line))
        elif among_records or records.is_record(line):
            # Text that directly follows a record is a damaged record, not a title.
            among_records = True
            findings.add(entry_at(number, records.read_record, line))
        else:
            paragraph += _as_row(number, line, findings)
    if paragraph:
        yield paragraph


def _as_row(number: int, line: str, findings: Findings) -> list[Line]:
    if len(line) > _LONGEST_LINE:
        cause = Plural(
            "{count:,} character is too many for a row or a title",
            "{count:,} characters are too many for a row or a title",
            count=len(line),
        )
        findings.add(Fault(number, cause))
        return []
    cells = labels.split(line)
    return [Line(number, cells)] if cells else []
