import threading

import pytest
from django.core.cache import caches

from hub.live import background
from hub.puzzles import pool
from hub.puzzles.generator import GenerationFailed
from hub.puzzles.models import Puzzle, Use
from hub.puzzles.tasks import fill_pool
from tests.support.factories import make_puzzle
from tests.support.threads import at_once
from tests.support.waiting import eventually

EASY = pool.Kind("campfires", "easy", Use.FREE)


@pytest.fixture(autouse=True)
def one_quick_game(settings):
    settings.FIRESIDE_GAMES = ["campfires"]


def test_every_free_and_race_level_is_filled_and_topped_up(db):
    fill_pool()
    assert list(pool.stock().values()) == [pool.DEPTH] * 6
    assert pool.take(EASY).use == Use.FREE
    fill_pool()
    assert Puzzle.objects.count() == 6 * pool.DEPTH + 1


def test_a_level_that_cannot_be_made_fails_the_task_but_does_not_starve_the_others(db):
    pool.keep_in_stock("campfires", "no-such-level")
    with pytest.raises(GenerationFailed):
        fill_pool()
    assert pool.stock()[EASY] == pool.DEPTH


def test_a_puzzle_is_never_taken_for_another_use(db):
    make_puzzle(use=Use.DAILY)
    make_puzzle(use=Use.RACE, in_stock=True)
    assert pool.take(EASY) is None


def test_takers_at_one_moment_never_get_the_same_puzzle(transactional_db):
    stocked = [make_puzzle(use=Use.FREE, in_stock=True) for _ in range(4)]
    taken = [puzzle.pk for puzzle in at_once(pool.take, [EASY] * 6) if puzzle]
    assert sorted(taken) == [puzzle.pk for puzzle in stocked]


def test_taking_a_puzzle_never_waits_for_the_broker(transactional_db, monkeypatch):
    is_released, sent = threading.Event(), []

    def send_slowly(name, *_, **__):
        sent.append(name)
        assert is_released.wait(10)

    eventually(lambda: not background._being_sent)
    caches["momentary"].clear()
    monkeypatch.setattr(background.current_app, "send_task", send_slowly)
    for _ in range(3):
        pool.take(EASY)
    is_released.set()
    assert eventually(lambda: sent) == [fill_pool.name]
