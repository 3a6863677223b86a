import re
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.dailies.calendar import DAY
from hub.dailies.streaks import Streak, count_streak, streaks_of
from hub.dailies.summaries import Marks
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, make_daily, solve

JUST_AFTER_MIDNIGHT = NOON - timedelta(hours=11, minutes=30)


def streak(days, now, forgiven=()):
    """One letter a day, ending today: won, expired (x), lost, open, or a dot if not played."""
    letters = {TODAY - ago * DAY: day for ago, day in enumerate(days[::-1])}
    marks = Marks.of({on: day == "W" for on, day in letters.items() if day in "WxL"})
    return count_streak(marks, now, forgiven, [on for on, day in letters.items() if day == "o"])


@pytest.mark.parametrize(
    ("days", "now", "current", "best"),
    [
        (".", NOON, 0, 0),
        ("W", NOON, 1, 1),
        ("WWW.", NOON, 3, 3),
        ("WWWo", NOON, 3, 3),
        ("WWWx", NOON, 0, 3),
        ("WWLW", NOON, 1, 2),
        ("WW..", NOON, 0, 2),
        ("WWW.WW", NOON, 2, 3),
        ("WWo.", JUST_AFTER_MIDNIGHT, 2, 2),
        ("WWoW", JUST_AFTER_MIDNIGHT, 3, 3),
        ("WWoW", NOON, 1, 2),
        ("WWo.", NOON, 0, 2),
        ("WW..", JUST_AFTER_MIDNIGHT, 0, 2),
    ],
)
def test_a_streak_is_the_run_of_days_won(days, now, current, best):
    assert streak(days, now) == Streak(current, best)


def test_each_track_keeps_its_own_streak(ada, time):
    solve(ada, make_daily())
    solve(ada, make_daily(track="campfires/medium"))
    time.advance(days=1)
    solve(ada, make_daily(TODAY + DAY))
    streaks = streaks_of(ada, time.now + DAY)
    assert streaks[EASY] == Streak(2, 2)
    assert streaks["campfires/medium"] == Streak(0, 1)
    assert streaks["campfires/hard"] == Streak(0, 0)


histories = st.text("WWWxL.", max_size=40)
seeded = settings(derandomize=True, deadline=None)


@seeded
@given(histories, st.sampled_from("WxLo."))
def test_streaks_agree_with_reading_the_history_aloud(past, today):
    runs = [len(run) for run in re.split("[^W]", past + today.strip("o."))]
    assert streak(past + today, NOON) == Streak(runs[-1], max(runs))


@seeded
@given(histories)
def test_a_win_adds_one_a_miss_ends_the_streak_and_neither_lowers_the_best(past):
    before, won, missed = (streak(past + today, NOON) for today in ".Wx")
    assert (won.current, missed.current) == (before.current + 1, 0)
    assert before.current <= before.best == missed.best <= won.best


@seeded
@given(histories)
def test_time_passing_can_end_a_streak_but_never_changes_the_best(days):
    now, later = (streak(days, NOON + wait * DAY) for wait in (0, 2))
    assert later == Streak(0, now.best)


@seeded
@given(histories, st.sampled_from("WxLo."), st.sets(st.integers(0, 45)))
def test_a_forgiven_day_is_as_if_it_had_never_been_unless_it_was_won(past, today, days_ago):
    days = past + today
    kept = [day for ago, day in enumerate(days[::-1]) if day == "W" or ago not in days_ago][::-1]
    if 0 in days_ago and today != "W":
        kept.append(".")
    forgiven = {TODAY - ago * DAY for ago in days_ago}
    assert streak(days, NOON, forgiven) == streak(kept, NOON)
