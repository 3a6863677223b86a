"""Positions drawn as text. A drawing is the top left corner of a field that is otherwise grass."""

import json
from pathlib import Path

from emberfall.engine.floor import Floor
from emberfall.engine.grid import HEIGHT, WIDTH, Direction
from emberfall.engine.line import Turn
from emberfall.engine.rows import draw_field, read_field

GAME_FILE = Path(__file__).parent / "fixtures" / "games.jsonl"
GAMES = [json.loads(line) for line in GAME_FILE.read_text().splitlines()]
HIGHER_GAMES = [json.loads(x) for x in GAME_FILE.with_name("higher.jsonl").read_text().splitlines()]
"""With the pieces of floors 7 and up. The browser's rules are held to them too."""


def rows(drawing):
    drawn = drawing.split()
    return [row.ljust(WIDTH, ".") for row in drawn + [""] * (HEIGHT - len(drawn))]


def floor_of(drawing, number=1, lanterns=3):
    return Floor.begin(number, read_field(rows(drawing)), lanterns)


def drawn(floor):
    return draw_field(floor.field)


def turn(wind, *light):
    return Turn(Direction[wind], light)
