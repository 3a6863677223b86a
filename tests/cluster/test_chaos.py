"""A short `make chaos`, and proof that its audit notices each kind of harm."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from types import SimpleNamespace

import psycopg
import pytest

from bench.chaos import audit
from bench.chaos.faults import FAULTS
from bench.chaos.plan import SHORT
from bench.chaos.report import summary
from bench.chaos.run import Blow, new_cluster, run
from bench.chaos.session import Session
from tests.support.quick import QuickCluster
from tests.support.services import NotInstalled

pytestmark = pytest.mark.stack("cluster")

A_DAILY = "(SELECT min(attempt_id) FROM leaderboards_score)"
A_STANDING = "(SELECT min(id) FROM leaderboards_periodtotal WHERE period = 'all-time')"


def run_apart(work):
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        return thread.submit(asyncio.run, work).result()


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    blows = []
    kind = partial(QuickCluster, REUSE_PUZZLES="")  # One fault catches a worker generating.
    try:
        with new_cluster(tmp_path_factory.mktemp("chaos"), SHORT, kind) as cluster:
            notes = run_apart(run(cluster, SHORT, blows.append))
            with psycopg.connect(cluster.env["DATABASE_URL"]) as database:
                yield SimpleNamespace(notes=notes, blows=blows, database=database)
    except NotInstalled as missing:
        pytest.skip(str(missing))


def missed(database, notes):
    counts = audit.Audit(database, notes).counts()
    return {name for name in audit.TARGETS if counts[name]}


def test_every_fault_strikes_and_nothing_is_lost_doubled_or_missed(evening):
    assert [blow.fault for blow in evening.blows] == list(FAULTS)
    assert len(evening.notes.attempts) >= 2 * SHORT.players
    assert evening.notes.places
    assert evening.notes.pages >= 5 * SHORT.players  # At least those of the new day's Daily.
    assert evening.notes.surprises == []
    assert missed(evening.database, evening.notes) == set()


@pytest.mark.parametrize(
    ("harm", "noticed"),
    [
        (
            f"DELETE FROM attempts_logentry WHERE attempt_id = {A_DAILY} AND position = 3",
            audit.MOVES_LOST,
        ),
        (
            f"""INSERT INTO attempts_logentry
            (attempt_id, position, kind, body, elapsed_ms, progress)
            SELECT attempt_id, 999, kind, body, 0, 0 FROM attempts_logentry
            WHERE attempt_id = {A_DAILY} AND position = 0""",
            audit.MOVES_DOUBLED,
        ),
        (f"DELETE FROM leaderboards_score WHERE attempt_id = {A_DAILY}", audit.RESULTS_LOST),
        ("UPDATE attempts_attempt SET elapsed_ms = 1 WHERE mode = 'race'", audit.RESULTS_LOST),
        ("UPDATE races_lane SET place = place + 1", audit.RESULTS_LOST),
        ("DELETE FROM dailies_dailyrecord", audit.RESULTS_LOST),
        (
            f"UPDATE leaderboards_periodtotal SET days = days + 1 WHERE id = {A_STANDING}",
            audit.RESULTS_DOUBLED,
        ),
        (
            "UPDATE dailies_dailyrecord"
            """ SET days = '{"2031-03-13": ["won"], ' || substr(days, 2)""",
            audit.RESULTS_DOUBLED,
        ),
        (f"UPDATE attempts_attempt SET outcome = 'expired' WHERE id = {A_DAILY}", audit.MISSES),
        ("UPDATE attempts_attempt SET outcome = 'expired' WHERE mode = 'race'", audit.MISSES),
        ("DELETE FROM dailies_daily WHERE date = '2031-03-21'", audit.BOARDLESS),
    ],
    ids=lambda text: " ".join(text.split()[:4]),
)
def test_the_audit_notices_harm_to_the_database(evening, harm, noticed):
    with evening.database.transaction(force_rollback=True):
        assert evening.database.execute(harm).rowcount
        assert noticed in missed(evening.database, evening.notes)


def test_the_audit_notices_a_lost_move_although_it_was_sent_again(evening):
    notes = deepcopy(evening.notes)
    key, told = next(iter(notes.attempts.items()))
    outcome, elapsed_ms, score = told.result
    session = Session(None, {"id": key}, notes, resumes_by_itself=False)
    for acked in (told.acked - 1, told.acked):
        snapshot = {"epoch": 1, "acked": acked, "outcome": outcome, "score": score}
        run_apart(session.adopt(snapshot | {"clock": {"elapsed_ms": elapsed_ms}}))
    assert missed(evening.database, notes) == {audit.MOVES_LOST}


@pytest.mark.parametrize(
    ("seconds", "surprises", "is_met"), [(10, [], True), (10.1, [], False), (1, ["a 500"], False)]
)
def test_one_missed_target_fails_the_run(evening, seconds, surprises, is_met):
    notes = deepcopy(evening.notes)
    notes.surprises = surprises
    counts = audit.Audit(evening.database, notes).counts()
    text, met = summary(notes, [Blow("A fault", "", seconds)], counts)
    assert (met, "MISSED" not in text) == (is_met, is_met)
