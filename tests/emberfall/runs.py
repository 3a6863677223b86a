"""Small hand-drawn puzzles, and a way to play them through the Game."""

from emberfall.game import game
from hub.protocol import Options
from tests.emberfall.drawing import rows

CLEAR = ("light 0 0", "blaze {turn}")
"""Clears any floor made by `easy_floor`, the wind being east."""


def easy_floor(number, drawing=".S"):
    par = 100 * number + 60 * 2 + 25 * 11
    turns = [{"wind": "E", "light": [[0, 0]]}]
    return {"rows": rows(drawing), "floor": number, "par": par, "turns": turns}


def spec(*floors, endless=False):
    return {"endless": endless, "floors": list(floors)}


def start(*floors, endless=False):
    return game.start(spec(*floors, endless=endless), Options())


def play(run, *moves):
    for move in moves:
        run = game.apply(run, move.format(turn=run.turn)).state
    return run
