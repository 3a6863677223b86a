import pytest

from hub.dailies.calendar import DAY
from tests.support.clocks import TODAY
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")

WEEK = [(TODAY + ahead * DAY, 3) for ahead in range(8)]


def stocked(cluster):
    return cluster.sql("SELECT date, count(*) FROM dailies_daily GROUP BY date ORDER BY date")


def test_the_week_is_stocked_by_a_worker_and_by_no_other_process(cluster):
    eventually(lambda: stocked(cluster) == WEEK, seconds=120)
    assert cluster["worker.1"].stop() == 0
    assert cluster["beat.1"].stop() == 0
    cluster.redis("DEL", "celery")
    # Moving the last day away leaves a gap, as the passing of midnight does.
    cluster.sql("UPDATE dailies_daily SET date = date - 30 WHERE date = %s", [WEEK[-1][0]])

    cluster["beat.1"].start()
    eventually(lambda: cluster.redis("LLEN", "celery"))
    assert WEEK[-1] not in stocked(cluster)
    cluster["worker.1"].start()
    eventually(lambda: stocked(cluster)[1:] == WEEK, seconds=120)
