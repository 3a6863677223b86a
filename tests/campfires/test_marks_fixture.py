"""The browser repeats the rules for marks. This file of games holds both sides to the same ones."""

import json
from pathlib import Path

import pytest

from campfires.engine.meadow import Meadow
from campfires.engine.squares import each
from campfires.engine.state import BoardState

GAMES = json.loads((Path(__file__).parent / "fixtures" / "marks.json").read_text())


@pytest.mark.parametrize("recorded", GAMES)
def test_the_engine_plays_each_game_as_recorded(recorded):
    meadow = Meadow.from_rows(recorded["rows"])
    play = BoardState.begin(meadow, answer=())
    for step in recorded["steps"]:
        play = play.after(step["move"])
        fires, ash = play.marks
        assert step == {
            "move": step["move"],
            "marks": play.marks.drawn(meadow.size),
            "conflicts": list(each(meadow.conflicts(fires))),
            "auto_ash": list(each(meadow.ruled_out_by(fires) & ~fires & ~ash)),
            "solved": play.solved,
        }


def test_the_games_make_every_gesture():
    verbs = {step["move"].split()[0] for game in GAMES for step in game["steps"]}
    assert verbs == {"ash", "fire", "wipe", "clear", "undo"}
