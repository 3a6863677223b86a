"""One game of a game file: reading it, and replaying it into states."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from emberfall.engine.errors import Malformed
from emberfall.engine.floor import HIGHEST_FLOOR, LANTERNS, Floor
from emberfall.engine.grid import Direction
from emberfall.engine.line import Line, Turn, play_line
from emberfall.engine.rows import draw_field, read_field

_LONGEST_QUOTE = 40


def read_game(game: Mapping[str, Any]) -> tuple[Floor, Line]:
    """Check a game's shape. Other keys, such as a name or earlier states, are left alone."""
    rows, turns = _required(game, "rows"), _required(game, "turns")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise _expected('"rows"', "a list of strings", rows)
    field = read_field(rows)
    if not field.monsters:
        raise Malformed("The field has no monster.")
    number = _count("floor", _required(game, "floor"), most=HIGHEST_FLOOR)
    lanterns = _count("lanterns", game.get("lanterns", LANTERNS), most=LANTERNS)
    if not isinstance(turns, list):
        raise _expected('"turns"', "a list", turns)
    line = []
    for place, turn in enumerate(turns, start=1):
        try:
            line.append(_read_turn(turn))
        except Malformed as flaw:
            raise Malformed(f"turn {place}: {flaw}") from flaw
    floor = Floor.begin(number, field, lanterns)
    budget = game.get("nightfall_budget", floor.nightfall)
    nightfall = _count("nightfall_budget", budget, most=floor.nightfall)
    return replace(floor, nightfall=nightfall), tuple(line)


def replay(game: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the state after each turn. Raise `Malformed` or `IllegalMove` at the first fault."""
    return [
        {
            "rows": draw_field(floor.field),
            "status": floor.outcome.value,
            "score": floor.score,
            "lanterns": floor.lanterns,
            "torches": floor.torches,
            "nightfall": floor.nightfall,
        }
        for floor, _ in play_line(*read_game(game))
    ]


def _read_turn(turn: object) -> Turn:
    if not isinstance(turn, dict):
        raise _expected("A turn", 'an object such as {"wind": "E"}', turn)
    # A misspelt "light" would otherwise replay as a turn with no torch.
    if unknown := sorted(turn.keys() - {"wind", "light"}):
        raise _expected("A turn's keys", '"wind" and "light"', unknown[0])
    wind, light = _required(turn, "wind"), turn.get("light", [])
    if not isinstance(wind, str) or wind not in Direction.__members__:
        raise _expected('"wind"', '"N", "E", "S" or "W"', wind)
    if not isinstance(light, list) or not all(map(_is_position, light)):
        raise _expected('"light"', "a list of [row, column] pairs", light)
    return Turn(Direction[wind], tuple((row, column) for row, column in light))


def _is_position(value: object) -> bool:
    return isinstance(value, list) and [type(part) for part in value] == [int, int]


def _count(key: str, value: object, most: int) -> int:
    if type(value) is not int or not 1 <= value <= most:  # isinstance would let `true` through
        raise _expected(f'"{key}"', f"a whole number from 1 to {most}", value)
    return value


def _required(source: Mapping[str, Any], key: str) -> Any:
    if key not in source:
        raise Malformed(f'"{key}" is missing.')
    return source[key]


def _expected(subject: str, shape: str, found: object) -> Malformed:
    quote = json.dumps(found)
    if len(quote) > _LONGEST_QUOTE:
        quote = quote[:_LONGEST_QUOTE] + "…"
    return Malformed(f"{subject} must be {shape}, not {quote}.")
