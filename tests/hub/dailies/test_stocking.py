import pytest
from django.db import IntegrityError
from django.db.models import Count

from hub import catalog
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.dailies.stock import seed_for, stock_day, stock_week
from hub.dailies.tasks import stock_dailies
from hub.puzzles.generator import GenerationFailed, GeneratorProcess
from hub.puzzles.models import Puzzle
from tests.support.clocks import TODAY
from tests.support.factories import EASY, make_puzzle
from tests.support.threads import at_once


@pytest.fixture(autouse=True)
def one_quick_game(settings):
    settings.FIRESIDE_GAMES = ["campfires"]


def boards_by_day():
    return dict(Daily.objects.values_list("date").annotate(Count("pk")))


def a_full_week_from(day):
    return {day + ahead * DAY: 3 for ahead in range(8)}


def test_today_and_the_next_seven_days_are_stocked_and_then_left_alone(db):
    stock_dailies()
    boards = Daily.objects.order_by("pk").values_list("date", "track", "puzzle")
    first = list(boards)
    stock_dailies()
    assert boards_by_day() == a_full_week_from(TODAY)
    assert list(boards.all()) == first


def test_two_runs_at_once_leave_one_board_per_track_and_day(transactional_db):
    at_once(stock_week, [TODAY] * 2)
    assert boards_by_day() == a_full_week_from(TODAY)
    assert Puzzle.objects.count() == 24


def test_a_week_of_downtime_is_caught_up_in_one_run(db, time):
    stock_dailies()
    time.advance(days=9)
    stock_dailies()
    assert boards_by_day() == a_full_week_from(TODAY) | a_full_week_from(TODAY + 9 * DAY)


def test_a_puzzle_that_repeats_an_earlier_one_is_passed_over(db, monkeypatch):
    earlier = make_puzzle()
    monkeypatch.setattr("hub.dailies.stock.seed_for", lambda day, track, replacements: replacements)
    with GeneratorProcess() as generator:
        daily = stock_day(TODAY, catalog.daily_tracks()[EASY], generator)
    assert daily.replacements == 1
    assert daily.puzzle.fingerprint != earlier.fingerprint


def test_a_seed_that_crashes_the_generator_is_passed_over(db, monkeypatch):
    make, fatal = GeneratorProcess.make, seed_for(TODAY, EASY, 0)

    def crash_on_one(self, game, level, seed, use):
        return make(self, game, "no-such-level" if seed == fatal else level, seed, use)

    monkeypatch.setattr(GeneratorProcess, "make", crash_on_one)
    with GeneratorProcess() as generator:
        assert stock_day(TODAY, catalog.daily_tracks()[EASY], generator).replacements == 1


def test_one_track_failing_fails_the_task_but_does_not_hold_up_the_others(db, monkeypatch):
    make = GeneratorProcess.make

    def make_all_but_easy(self, game, level, *rest):
        if level == "easy":
            raise GenerationFailed
        return make(self, game, level, *rest)

    monkeypatch.setattr(GeneratorProcess, "make", make_all_but_easy)
    with pytest.raises(GenerationFailed, match=EASY):
        stock_dailies()
    assert set(boards_by_day().values()) == {2}


def test_a_seed_depends_on_day_track_replacements_and_the_secret(settings):
    seeds = [seed_for(TODAY, EASY, 0), seed_for(TODAY + DAY, EASY, 0)]
    seeds += [seed_for(TODAY, "campfires/hard", 0), seed_for(TODAY, EASY, 1)]
    assert seed_for(TODAY, EASY, 0) == seeds[0]
    settings.SECRET_KEY = "another installation"
    assert len({*seeds, seed_for(TODAY, EASY, 0)}) == 5


def test_the_database_refuses_a_second_daily_for_a_day(daily):
    with pytest.raises(IntegrityError):
        Daily.objects.create(date=daily.date, track=daily.track, puzzle=make_puzzle())
