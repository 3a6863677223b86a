import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from emberfall.game import game
from hub.protocol import Options, Status
from tests.emberfall.runs import play

SHOW_A_RUN = """
import json, sys
from emberfall.game import game
from hub.protocol import Options

puzzle = game.generate("floor-2", 7)
run = game.start(puzzle.spec, Options())
for move in puzzle.line:
    step = game.apply(run, move)
    run = step.state
    print(json.dumps([move, step.events, game.view(run)]))
print(puzzle.fingerprint, "django" in sys.modules)
"""


@pytest.mark.parametrize(
    ("level", "floors", "status"),
    [("trial", [1, 2, 3], Status.WON), ("race", [5], Status.WON), ("floor-2", [2], Status.PLAYING)],
)
def test_the_line_of_a_stored_puzzle_burns_every_monster_for_par(level, floors, status):
    puzzle = game.generate(level, seed=1)
    stored = json.loads(json.dumps(puzzle.spec))
    standing = game.standing(play(game.start(stored, Options()), *puzzle.line))
    assert stored == puzzle.spec
    assert [facts["floor"] for facts in puzzle.facts["floors"]] == floors
    assert len({facts["idea"] for facts in puzzle.facts["floors"]}) == len(floors)
    assert (standing.status, standing.score) == (status, puzzle.facts["par"])
    assert standing.progress == standing.goal


@pytest.mark.parametrize("level", ["", "easy", "floor-0", "floor-01", "floor-1000000"])
def test_an_unknown_level_is_an_error(level):
    with pytest.raises(ValueError, match="no level"):
        game.generate(level, seed=1)


def test_a_run_is_the_same_in_any_process_and_needs_no_django():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", SHOW_A_RUN],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        for hash_seed in ("1", "2")
    )
    assert first == second
    assert first.endswith(" False\n")
