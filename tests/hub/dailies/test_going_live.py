import pytest
from django.core.cache import caches

from hub.attempts.models import Attempt
from hub.dailies import actions
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.dailies.schedule import daily_on, go_live
from hub.dailies.tasks import stock_dailies
from hub.puzzles.models import Puzzle
from tests.support.clocks import TODAY
from tests.support.editing import MIDNIGHT, TOMORROW, make_editor, puzzle_on
from tests.support.factories import EASY, browser_of, make_account, make_daily
from tests.support.threads import at_once


@pytest.fixture
def coming(db):
    return [make_daily(TOMORROW + ahead * DAY).puzzle for ahead in range(3)]


def started_by(player):
    ticket = browser_of(player).post(f"/campfires/daily/easy/{TOMORROW}/start/").json()
    return Attempt.objects.get(token=ticket["token"]).puzzle


def test_a_proved_puzzle_that_nobody_rejected_goes_live_at_midnight(coming, ada, time):
    actions.approve(coming[1])
    time.now = MIDNIGHT
    assert started_by(ada) == coming[0]


def test_beat_replaces_a_rejected_puzzle_when_the_queued_task_is_lost(db, settings, monkeypatch):
    settings.FIRESIDE_GAMES = ["campfires"]
    monkeypatch.setattr("hub.dailies.stock.DAYS_AHEAD", 1)
    stock_dailies()
    rejected = puzzle_on(TOMORROW)
    actions.reject(rejected, "Dull")
    stock_dailies()
    assert Daily.objects.get(date=TOMORROW, track=EASY).replacements == 1
    assert puzzle_on(TOMORROW).fingerprint != rejected.fingerprint


def test_with_no_worker_at_all_an_empty_day_takes_the_furthest_puzzle(coming, client, ada, time):
    actions.reject(coming[0], "Dull")
    time.now = MIDNIGHT
    assert client.get("/").context["overview"].today[0].daily.puzzle == coming[2]
    assert started_by(ada) == coming[2]
    assert [puzzle_on(TOMORROW + DAY), puzzle_on(TOMORROW + 2 * DAY)] == [coming[1], None]


def test_a_crowd_at_midnight_borrows_one_puzzle_between_them(transactional_db, coming, time):
    actions.reject(coming[0], "Dull")
    time.now = MIDNIGHT
    players = [make_account(f"player{number}") for number in range(6)]
    assert set(at_once(started_by, players)) == {coming[2]}
    assert Daily.objects.count() == 2


class TestPreferringApproved:
    @pytest.fixture(autouse=True)
    def preferring(self, settings):
        settings.FIRESIDE_PREFER_APPROVED = True

    def test_an_approved_puzzle_changes_days_with_a_proved_one(self, coming, ada, time):
        actions.approve(coming[1])
        time.now = MIDNIGHT
        assert started_by(ada) == coming[1]
        assert puzzle_on(TOMORROW + DAY) == coming[0]

    def test_a_days_own_approved_puzzle_stays(self, coming, ada, time):
        for puzzle in coming:
            actions.approve(puzzle)
        time.now = MIDNIGHT
        assert started_by(ada) == coming[0]

    def test_an_import_keeps_the_day_that_was_chosen_for_it(self, coming, ada, time):
        Puzzle.objects.filter(pk=coming[1].pk).update(is_imported=True, status="approved")
        time.now = MIDNIGHT
        assert started_by(ada) == coming[0]

    def test_with_none_approved_a_proved_one_goes_live_with_a_warning(
        self, coming, ada, time, caplog
    ):
        time.now = MIDNIGHT
        assert started_by(ada) == coming[0]
        assert "campfires/easy 2031-03-15 goes live unapproved" in caplog.text
        calendar = browser_of(make_editor()).get("/admin/review/").text
        assert "1 of today’s puzzles went live unapproved" in calendar

    def test_an_approval_later_in_the_day_changes_nothing(self, coming, time):
        time.now = MIDNIGHT
        go_live(EASY, time.now)
        actions.approve(coming[1])
        assert go_live(EASY, time.now).puzzle == coming[0]


def test_a_rush_reads_each_days_daily_once_and_a_missing_one_every_time(
    db, time, monkeypatch, django_assert_num_queries, request
):
    monkeypatch.setattr(caches["momentary"], "default_timeout", 600)
    request.addfinalizer(caches["momentary"].clear)
    assert daily_on(EASY, TODAY, time.now) is None
    today, tomorrow = make_daily(), make_daily(day=TODAY + DAY)
    assert daily_on(EASY, TODAY, time.now) == today
    with django_assert_num_queries(0):
        assert daily_on(EASY, TODAY, time.now).puzzle.fingerprint == today.puzzle.fingerprint
    assert daily_on(EASY, TODAY + DAY, time.now + DAY) == tomorrow
