import msgspec
import pytest

from hub.dailies import records
from hub.dailies.calendar import DAY
from hub.dailies.models import DailyRecord
from hub.dailies.records import summaries_of
from hub.dailies.summaries import Marks
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_daily, solve


@pytest.fixture
def attempts(ada, time):
    solved = []
    for days_ago, seconds in [(3, 20), (2, 90), (0, 40)]:
        time.now = NOON - days_ago * DAY
        solved.append(solve(ada, make_daily(TODAY - days_ago * DAY), seconds * 1000))
    return solved


def test_a_summary_follows_each_result(ada, attempts):
    summary = summaries_of(ada)[EASY]
    assert summary.marks == Marks(TODAY - 3 * DAY, "WW.W")
    assert (summary.best, summary.median) == (20_000, 40_000)
    assert (summary.badges["quick-spark"], summary.badges["woodpile"]) == (1, 3)


def test_the_hub_and_the_card_read_no_days(ada, attempts, monkeypatch):
    monkeypatch.delattr(records, "_days_decoder")
    assert "Streak 1" in browser_of(ada).get("/").text
    assert "Quick spark" in browser_of(ada).post(f"/results/{attempts[-1].token}/").text


def test_a_record_from_before_summaries_or_before_a_badge_comes_to_the_same(ada, attempts):
    summary = summaries_of(ada)[EASY]
    without_badges = msgspec.json.encode(msgspec.structs.replace(summary, badges={})).decode()
    for stored in ("", without_badges):
        DailyRecord.objects.update(summary=stored)
        assert summaries_of(ada)[EASY] == summary
