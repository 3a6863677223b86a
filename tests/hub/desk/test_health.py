from datetime import timedelta

import pytest

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.desk.health import troubles
from hub.operations.health import examine
from hub.operations.metrics import Meter
from hub.operations.models import ProcessKind, TaskFailure
from hub.puzzles import pool
from hub.puzzles.models import Puzzle
from hub.races.actions import seats
from tests.support.factories import browser_of, make_account, make_daily, play_through
from tests.support.playing import race

pytestmark = pytest.mark.django_db
NO_BEAT, NO_WORKER = "Beat is not sending tasks.", "No worker is finishing tasks."


def warnings():
    return [trouble.what for trouble in troubles(examine(clock.now()))]


def test_a_stopped_beat_is_told_from_a_stopped_worker(time):
    def stoppages():
        return [warning for warning in warnings() if warning in (NO_BEAT, NO_WORKER)]

    beat, worker = Meter(ProcessKind.BEAT), Meter(ProcessKind.WORKER)
    assert stoppages() == [NO_BEAT]
    beat.report()
    worker.report()
    assert stoppages() == []
    time.advance(minutes=3)
    beat.report()
    assert stoppages() == [NO_WORKER]
    time.advance(minutes=3)
    worker.report()  # Players' requests wake it too.
    assert stoppages() == [NO_BEAT]


def test_days_are_stocked_only_up_to_the_first_gap(time):
    for ahead in (-1, 0, 1, 3):
        make_daily(clock.today() + timedelta(ahead))
    assert examine(time.now).dailies[0].days == 2
    assert "Campfires Easy is running out of Dailies." in warnings()
    assert "Campfires Hard has no Daily today." in warnings()
    make_daily(clock.today() + timedelta(2))
    assert not any("Easy" in warning for warning in warnings())


def test_an_empty_pool_and_a_recent_failure_are_warned_of(time):
    TaskFailure.objects.create(task="hub.races.tasks.tidy_rooms", failed_at=time.now, error="E")
    assert f"{len(pool.depths())} levels of the pool are empty." in warnings()
    assert "The task tidy_rooms failed." in warnings()
    for number, kind in enumerate(pool.depths()):
        blank = {"rules_version": 1, "spec": {}, "line": [], "facts": {}}
        Puzzle.objects.create(**kind._asdict(), **blank, fingerprint=number, in_stock=True)
    time.advance(hours=25)
    assert not any("pool" in warning or "failed" in warning for warning in warnings())


def test_players_and_rooms_count_while_they_are_heard_from(ada, daily, time):
    room = race([make_account("ben"), make_account("cy")], finishers=0)
    for attempt in [*Attempt.objects.all(), begin(ada, daily, time.now)]:
        play_through(attempt, [], ms=0)

    def now():
        health = examine(time.now)
        return health.players, health.rooms

    assert now() == (3, 1)
    time.advance(seconds=20)
    assert now() == (0, 0)
    seats.mark_present([room.host_id], [], time.now)
    assert now() == (1, 1)


def test_the_page_and_the_front_page_show_the_warnings(ada):
    owner = browser_of(Player.objects.create_superuser("olive"))
    assert NO_BEAT in owner.get("/admin/health/").text
    assert f"{len(warnings())} warnings" in owner.get("/admin/").text
    assert browser_of(ada).get("/admin/health/").status_code == 403
