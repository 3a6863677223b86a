import pytest
from django.db import connection, transaction

from hub import pacing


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
