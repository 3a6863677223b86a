"""Moves as the short strings that a run's log is made of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from emberfall.engine.events import Event, arrived
from emberfall.engine.grid import Direction
from emberfall.engine.line import Line
from emberfall.engine.run import Run
from hub.protocol import IllegalMove, Text

# One spelling for each number: `int` alone would take signs, padding and other scripts' digits.
_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")


def play_move(run: Run, move: str) -> tuple[Run, tuple[Event, ...]]:
    """Play untrusted text. A move has events if it brings something new to light."""
    if run.over:
        raise IllegalMove(Text("The run is over."))
    match move.split(" ", maxsplit=3):
        case ["wind", "N" | "E" | "S" | "W" as wind]:
            return replace(run, floor=run.floor.set_wind(Direction[wind])), ()
        case ["light", row, column] if _NUMBER.fullmatch(row) and _NUMBER.fullmatch(column):
            return replace(run, floor=run.floor.light(int(row), int(column))), ()
        case ["undo"]:
            return replace(run, floor=run.floor.undo()), ()
        case ["blaze", turn] if _NUMBER.fullmatch(turn):
            return run.blaze(int(turn))
        case ["next"]:
            onward = run.go_on()
            return onward, () if onward.waiting else (arrived(onward.floor),)
        case ["resign"]:
            return run.resign(), ()
    raise IllegalMove(Text("That is not an Emberfall move."))


def write_moves(lines: Sequence[Line]) -> Iterator[str]:
    """Spell out a run that plays these lines, one to a floor."""
    turn_numbers = count(1)
    for stage, line in enumerate(lines):
        if stage:
            yield "next"
        for turn in line:
            yield f"wind {turn.wind.name}"
            yield from (f"light {row} {column}" for row, column in turn.light)
            yield f"blaze {next(turn_numbers)}"
