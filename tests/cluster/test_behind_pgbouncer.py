"""A whole cluster that reaches PostgreSQL only through PgBouncer, which pools by transaction."""

from contextlib import ExitStack, closing

import psycopg
import pytest

from tests.support.caller import Caller
from tests.support.cluster import Cluster
from tests.support.quick import REUSE
from tests.support.racing import Racer, light
from tests.support.services import NotInstalled
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")

WHAT_A_SESSION_WOULD_HOLD = """
from django.db import connection, transaction
from hub.dailies.models import Daily
from hub.server.cluster import migrating_alone

dailies = Daily.objects.order_by("pk")[:3]
every = list(dailies.all())
assert list(dailies.iterator(1)) == every
with transaction.atomic():
    assert list(dailies.iterator(1)) == every
for _ in range(10):  # psycopg prepares a statement that it has run five times, if allowed to.
    assert dailies.count() == 3
with migrating_alone(), connection.cursor() as cursor:
    cursor.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")
    assert cursor.fetchone() == (1,)
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pgbouncer")
    try:
        with Cluster(folder, web=1, games="campfires", pgbouncer=True, **REUSE) as started:
            yield started
    except NotInstalled as missing:
        pytest.skip(str(missing))


@pytest.fixture
def caller(cluster):
    with ExitStack() as callers:
        yield lambda: callers.enter_context(closing(Caller(cluster.url)))


def test_a_daily_and_a_race_are_played_and_backed_up(cluster, caller, tmp_path):
    ana = Racer(caller(), "Ana")
    ben = Racer(caller(), "Ben", ana.code)
    ana.enter()
    ben.enter()
    ana.room.send("start", race=1)
    ana.sit_down()
    ben.sit_down()

    table, rows = caller().play_daily()
    light(table, rows, 0, len(rows))
    assert table.until("snapshot")["outcome"] == "won"

    for racer in (ana, ben):
        rows = racer.board()
        light(racer.table, rows, 0, len(rows))
    assert ana.results() == {"Ana": "won", "Ben": "won"}
    assert ana.caller.get("/leaderboards/").status == 200
    assert "Traceback" not in cluster.output, cluster.output

    cluster.sql("CREATE DATABASE copy")
    copy = cluster.env["DATABASE_URL"].rpartition("/")[0] + "/copy"
    saved = cluster.run("backup", tmp_path / "site.jsonl.gz")
    restored = cluster.run("restore", tmp_path / "site.jsonl.gz", DATABASE_URL=copy)
    assert (saved.returncode, restored.returncode) == (0, 0), saved.stderr + restored.stderr
    with psycopg.connect(copy) as database:
        assert database.execute("SELECT outcome FROM attempts_attempt").fetchall() == [("won",)] * 3


def test_cursors_statements_and_the_lock_on_migrating_need_no_session(cluster):
    ran = cluster.run("shell", "--command", WHAT_A_SESSION_WOULD_HOLD)
    assert ran.returncode == 0, ran.stderr


def test_an_outage_behind_it_is_reported_and_play_then_goes_on(cluster, caller):
    ana = caller()
    table, rows = ana.play_daily()
    light(table, rows, 0, 2)
    cluster["postgres"].stop()
    try:
        assert ana.get("/ready/").status == 503
    finally:
        cluster["postgres"].start()
    eventually(lambda: ana.get("/ready/").status == 204)
    table, _ = ana.play_daily()
    assert table.frames[0]["acked"] == 2
    light(table, rows, 2, len(rows))
    assert table.until("snapshot")["outcome"] == "won"
