from statistics import mean

import pytest

from emberfall.game import game
from hub.protocol import Options
from tests.emberfall.runs import play
from tests.support.factories import generated


@pytest.fixture(scope="module")
def spec():
    return generated("emberfall", "race", 0).spec


def race(spec, strength, seed):
    """The score, and the seconds that it took."""
    moves = game.pace(spec, "race", strength, seed)
    run = play(game.start(spec, Options()), *(move for _, move in moves))
    return run.score, moves[-1].ms / 1000


def test_score_and_time_both_improve_with_strength(spec):
    results = [[race(spec, strength, seed) for seed in range(12)] for strength in (0.1, 0.5, 0.9)]
    weak, middling, strong = (mean(score for score, _ in runs) for runs in results)
    slow, steady, quick = (mean(seconds for _, seconds in runs) for runs in results)
    assert weak < middling < strong <= spec["floors"][0]["par"] + 200
    assert slow > steady > quick > 20


def test_pacers_of_one_strength_do_not_all_score_alike(spec):
    assert len({race(spec, 0.5, seed)[0] for seed in range(12)}) >= 4
