from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from hub import lifecycle, pacing
from hub.accounts.tasks import clear_sessions
from hub.attempts import actions
from hub.attempts.models import Attempt
from hub.desk.actions import staff
from hub.desk.models import HistoryEntry
from tests.support.factories import make_account, make_daily, solve


@pytest.fixture
def rests(monkeypatch):
    taken = []
    monkeypatch.setattr(pacing, "sleep", taken.append)
    return taken


@pytest.mark.parametrize(("work", "rest"), [(0.001, 0.01), (0.05, 0.05), (30, 0.2)])
def test_on_sqlite_a_job_rests_as_long_as_it_worked_within_bounds(rests, monkeypatch, work, rest):
    monkeypatch.setattr(pacing, "monotonic", iter([0, work]).__next__)
    with pacing.then_rest():
        pass
    assert rests == ([rest] if connection.vendor == "sqlite" else [])


def test_a_job_never_rests_while_it_holds_the_lock(db, rests):
    with transaction.atomic(), pacing.then_rest():
        pass
    assert rests == []


def test_many_rows_are_deleted_a_few_at_a_time(db, monkeypatch):
    monkeypatch.setattr(pacing, "ROWS_PER_DELETE", 2)
    now = timezone.now()
    for number, days in enumerate([-1] * 5 + [1]):
        Session(str(number), "", now + timedelta(days)).save()
    with CaptureQueriesContext(connection) as queries:
        clear_sessions()
    assert sum(each["sql"].startswith("DELETE") for each in queries) == 3
    assert Session.objects.get().pk == "5"


@pytest.mark.stack("embedded")
def test_a_deleted_players_old_attempts_go_a_few_at_a_time(transactional_db, time, monkeypatch):
    ada, left = make_account(), []
    for days in (1, 1, 8, 0):
        attempt = solve(ada, make_daily(time.now.date()))
        staff.record(make_account(f"mo{attempt.pk}"), attempt, "Looked", label="ada: Easy")
        time.advance(days=days)
    monkeypatch.setattr(actions, "ATTEMPTS_PER_DELETE", 2)
    monkeypatch.setattr(pacing, "sleep", lambda _: left.append(Attempt.objects.count()))
    lifecycle.delete_player(ada)
    assert (left, Attempt.objects.count()) == ([2, 1], 0)
    assert {entry.object_repr for entry in HistoryEntry.objects.all()} == {"Former player"}
