from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from hub.attempts.models import ClockState
from hub.attempts.stopwatch import Stopwatch
from hub.clock import MILLISECOND
from tests.support.clocks import NOON

LIMIT = 60_000


def running(elapsed_ms=0):
    return Stopwatch(ClockState.RUNNING, elapsed_ms, LIMIT, NOON, 0, 0)


@settings(derandomize=True, deadline=None)
@given(elapsed=st.integers(0, LIMIT - 1), gap=st.integers(4001, 10**8))
def test_a_tunnel_never_causes_a_miss(elapsed, gap):
    watch, later = running(elapsed), NOON + gap * MILLISECOND
    watch.hear(later)
    assert not watch.has_run_out
    assert watch.elapsed_ms - elapsed <= 10_000
    assert watch.elapsed_ms - elapsed + watch.away_ms == gap


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("hrpiq"), st.integers(0, 20_000))))
def test_the_clock_never_runs_backwards_nor_faster_than_time(events):
    watch, now = running(), NOON
    for event, wait in events:
        now += wait * MILLISECOND
        before = watch.elapsed_ms
        watch.hear(now)
        match event:
            case "r":
                watch.resume(now)
            case "p":
                watch.pause()
            case "i":
                watch.interrupt()
            case "q":
                watch.interrupt(by_server=True)
        assert before <= watch.elapsed_ms <= min(LIMIT, (now - NOON) // MILLISECOND)


def test_many_quick_messages_do_not_shave_time_off():
    watch = running()
    for tick in range(1, 1001):
        watch.hear(NOON + tick * timedelta(microseconds=1900))
    assert watch.elapsed_ms == 1900


def test_the_system_clock_stepping_back_gives_no_time_back():
    watch = running(5000)
    watch.hear(NOON - timedelta(seconds=3))
    assert watch.elapsed_ms == 5000
