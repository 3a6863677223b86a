import re
import threading

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub import catalog
from hub.freeplay.actions import begin
from hub.live import background
from hub.puzzles import pool
from hub.puzzles.models import Use
from hub.puzzles.tasks import fill_pool
from tests.support.factories import make_puzzle
from tests.support.threads import at_once
from tests.support.waiting import eventually

EASY = pool.Kind("campfires", "easy", Use.FREE)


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


def stock_one():
    return make_puzzle(use=Use.FREE, in_stock=True)


def test_nobody_gets_a_puzzle_that_someone_ahead_of_them_needs(db):
    assert [pool.wait(EASY, name) for name in ["ada", "ben", "cy", "ben"]] == [1, 2, 3, 2]
    stock_one()
    assert [pool.take(EASY, name) for name in ["newcomer", "cy", "ben"]] == [None] * 3
    stock_one()
    assert pool.take(EASY, "ben")
    assert pool.take(EASY, "cy") is None
    assert [pool.place_of(EASY, name) for name in ["ada", "ben", "cy"]] == [1, None, 2]
    assert pool.take(EASY, "ada")


def test_whoever_stops_asking_is_forgotten_and_comes_back_last(db, time):
    pool.wait(EASY, "ada")
    time.advance(seconds=1)
    pool.wait(EASY, "ben")
    time.advance(seconds=9)
    assert pool.wait(EASY, "ben") == 1
    assert pool.wait(EASY, "ada") == 2


def test_each_kind_has_its_own_queue_and_an_early_order_holds_no_place_in_it(db):
    pool.wait(EASY._replace(use=Use.RACE), "room")
    pool.order_ahead(EASY, "ada")
    assert [pool.wait(EASY, name) for name in ["ben", "ada"]] == [1, 2]


def test_newcomers_at_one_moment_leave_enough_for_the_queue(transactional_db):
    for name in ["ada", "ben"]:
        pool.wait(EASY, name)
    for _ in range(3):
        stock_one()
    assert sum(map(bool, at_once(pool.take, [EASY] * 6))) == 1
    assert pool.take(EASY, "ben")
    assert pool.take(EASY, "ada")


@pytest.mark.stack("embedded")
def test_a_board_is_found_without_reading_the_puzzles_already_played(ada):
    stock_one()
    with CaptureQueriesContext(connection) as queries:
        pool.stock()
        begin(ada, catalog.free_tracks()["campfires/easy"])
    searches = [each["sql"] for each in queries if 'FROM "puzzles_puzzle"' in each["sql"]]
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {each}").fetchall() for each in searches]
    indexes = re.findall(r"puzzles_puzzle USING (?:COVERING )?INDEX (\w+)", str(plans))
    assert indexes == ["puzzles_in_stock", "imported_puzzles", "puzzles_in_stock"]
