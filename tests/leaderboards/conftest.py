import pytest

from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from tests.support.clocks import NOON
from tests.support.factories import EASY, make_daily, play_through, solve


@pytest.fixture
def played(db, time):
    """Has a player win, or with no time miss, the Daily of some days ago. Today is a Friday."""

    def played(player, days_ago, seconds=None, track=EASY, relaxed=False):
        time.now = NOON - days_ago * DAY
        day = time.now.date()
        daily = Daily.objects.filter(date=day, track=track).first() or make_daily(day, track)
        attempt = begin(player, daily, time.now, relaxed=relaxed)
        if seconds:
            attempt = solve(player, daily, seconds * 1000)
        else:
            play_through(attempt, [], ms=attempt.limit_ms)
        time.now = NOON
        return attempt

    return played
