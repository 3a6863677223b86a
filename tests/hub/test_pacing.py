from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from hub import pacing
from hub.accounts.tasks import clear_sessions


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
