"""Read a file of boards: grids, JSON Lines and puzz.link addresses, in any mixture."""

from campfires.engine.boardfile import labels, puzzlink, records
from campfires.engine.boardfile.entries import Board, Entry, Fault, entry_at
from campfires.engine.boardfile.grids import Line, Paragraph, read_grids
from campfires.engine.boardfile.text import MOST_BYTES, BadFile, lines_of

__all__ = ["MOST_BYTES", "BadFile", "Board", "Entry", "Fault", "read_boards"]

_REMARKS = ("#", "//", "```")
_FILLERS = "-=_*~ "


def read_boards(data: bytes) -> list[Entry]:
    """Return the boards and faults in file order. One bad board never hides the others."""
    lines = lines_of(data)
    entries = records.read_document(lines) or _read_lines(lines)
    if not entries:
        raise BadFile("no board found; expected a grid, JSON Lines or a puzz.link address")
    return entries


def _read_lines(lines: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    paragraphs: list[Paragraph] = []
    among_records = False
    for number, line in enumerate(lines, start=1):
        if line.startswith(_REMARKS):
            continue
        cells = labels.split(line)
        if not line.strip(_FILLERS) or not cells:
            # An underline or a spreadsheet's empty row is as good as a blank line.
            among_records = False
        elif not records.is_record(line) and puzzlink.is_address(line):
            entries.append(entry_at(number, puzzlink.decode, line))
        elif among_records or records.is_record(line):
            # Text that directly follows a record is a damaged record, not a title.
            among_records = True
            entries.append(entry_at(number, records.read_record, line))
        elif paragraphs and paragraphs[-1][-1].number == number - 1:
            paragraphs[-1].append(Line(number, cells))
        else:
            paragraphs.append([Line(number, cells)])
    entries += read_grids(paragraphs)
    return sorted(entries, key=lambda entry: entry.line)
