"""Emberfall's climb changed in its second version."""

import pytest

from hub import catalog
from hub.freeplay import actions as free_play
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, Use
from leaderboards import tasks
from leaderboards.actions.scores import rebuild
from leaderboards.models import BestRun
from tests.emberfall.runs import easy_floor, spec
from tests.support.factories import browser_of, make_puzzle, play_through

CLIMB = "emberfall/climb"
BOARD = f"/leaderboards/{CLIMB}/best-runs/"


def climb(player, version, number):
    """It scores 395, and 100 for each of `number`."""
    puzzle = make_puzzle("emberfall", "floor-1", Use.FREE, in_stock=True)
    puzzle.spec, puzzle.rules_version = spec(easy_floor(number), endless=True), version
    puzzle.save()
    attempt = free_play.begin(player, catalog.free_tracks()[CLIMB])
    return play_through(attempt, ["light 0 0", "blaze 1", "resign"], ms=30_000)


@pytest.mark.parametrize("first", [tasks.set_earlier_runs_apart, lambda: None], ids=["task", "run"])
def test_an_old_best_leaves_the_table_and_stays_on_the_profile(ada, first):
    old = climb(ada, version=1, number=5)
    assert "not on the leaderboard" in browser_of(ada).get(f"/results/{old.token}/free/").text
    BestRun.objects.update(track=CLIMB)  # As the release stored it.
    assert "895" in browser_of(ada).get(BOARD).text
    first()
    new = climb(ada, version=2, number=1)
    for _ in range(2):
        table, profile = (browser_of(ada).get(x).text for x in (BOARD, "/players/ada/"))
        assert ("495" in table, "895" in table) == (True, False)
        assert profile.index("495") < profile.index("Earlier puzzles") < profile.index("895")
        assert BestRun.objects.count() == 2
        rebuild(ada)
    card = browser_of(ada).get(f"/results/{new.token}/free/").text
    assert "A new personal best." in card
    assert "<dt>Floor reached</dt><dd>1</dd>" in card


def test_old_floors_leave_the_pool_and_other_puzzles_stay(db):
    for level, use in [("floor-1", Use.FREE), ("floor-2", Use.FREE), ("race", Use.RACE)]:
        make_puzzle("emberfall", level, use, in_stock=True)
    kept = [make_puzzle(use=Use.FREE, in_stock=True)]
    Puzzle.objects.update(rules_version=1)
    kept.append(make_puzzle("emberfall", "floor-1", Use.FREE, in_stock=True))
    pool.withdraw_outdated()
    assert list(Puzzle.objects.filter(in_stock=True).order_by("pk")) == kept
