from datetime import timedelta

import pytest

from hub.attempts.consumers import PlayConsumer
from hub.attempts.models import Attempt, Outcome
from hub.attempts.tasks import expire_attempts
from leaderboards.models import Score
from tests.support.waiting import eventually


@pytest.fixture
def stored(attempt):
    """Waits for the stored attempt to look a certain way."""
    return lambda **fields: eventually(Attempt.objects.filter(pk=attempt.pk, **fields).first)


def test_heartbeats_are_answered_and_stored(playing, time, stored):
    time.advance(seconds=2)
    assert playing.ask("heartbeat") == {"type": "pulse", "elapsed_ms": 2000}
    assert stored(elapsed_ms=2000).heard_at == time.now


def test_pausing_stops_the_clock_and_withholds_the_board(playing, time):
    time.advance(seconds=3)
    paused = playing.ask("pause")
    assert paused["view"] is None
    time.advance(hours=1)
    resumed = playing.ask("resume")
    assert resumed["view"]
    assert (resumed["clock"]["elapsed_ms"], resumed["clock"]["pauses"]) == (3000, 1)


def test_a_move_while_paused_is_refused(playing, log):
    playing.ask("pause")
    assert playing.ask("move", n=1, move="ash 1")["code"] == "paused"
    assert log() == []


@pytest.mark.parametrize(("close_code", "elapsed_ms"), [(1001, 5000), (4000, 2000)])
def test_a_closed_page_is_timed_to_the_end_and_a_lost_one_to_its_last_heartbeat(
    playing, time, stored, close_code, elapsed_ms
):
    time.advance(seconds=2)
    playing.ask("heartbeat")
    time.advance(seconds=3)
    playing.close(close_code)
    attempt = stored(clock_state="interrupted")
    assert (attempt.elapsed_ms, attempt.pauses) == (elapsed_ms, 1)


def test_a_gap_of_more_than_ten_seconds_costs_nothing_and_covers_the_board(playing, time):
    time.advance(hours=2)
    playing.send("heartbeat")
    snapshot = playing.until("snapshot")
    assert snapshot["view"] is None
    assert (snapshot["outcome"], snapshot["clock"]["elapsed_ms"]) == ("open", 0)


def test_a_silent_socket_is_closed_and_its_clock_stopped(connect, monkeypatch, stored):
    monkeypatch.setattr(PlayConsumer, "silence_seconds", 1)
    socket, _ = connect()
    socket.ask("resume")
    assert socket.close_code() == 4408
    assert stored(clock_state="interrupted").elapsed_ms == 0


def test_queued_moves_cost_no_running_time(playing, connect, time, stored, log):
    playing.close(4000)
    stored(clock_state="interrupted")
    time.advance(minutes=30)
    socket, snapshot = connect()
    assert snapshot["view"] is None
    for number in (1, 2, 3):
        time.advance(seconds=1)
        assert socket.ask("move", n=number, move=f"ash {number}") == {"type": "ack", "n": number}
    clock = socket.ask("resume")["clock"]
    assert (clock["elapsed_ms"], clock["away_ms"]) == (0, 1_803_000)
    assert len(log()) == 3


def test_a_snapshot_says_when_the_daily_closes(connect, daily, time):
    time.now = daily.closes_at - timedelta(seconds=10)
    assert connect()[1]["clock"]["closes_in_ms"] == 10_000


def test_the_clock_running_out_is_a_miss(playing, time):
    for seconds in [10] * 29 + [9]:
        time.advance(seconds=seconds)
        playing.ask("heartbeat")
    time.advance(seconds=2)
    playing.send("move", n=1, move="ash 1")
    snapshot = playing.until("snapshot")
    assert (snapshot["outcome"], snapshot["acked"]) == ("expired", 0)
    assert snapshot["clock"]["elapsed_ms"] == 300_000
    assert not Score.objects.exists()


def test_an_attempt_ends_when_its_daily_closes_under_it(playing, daily, time):
    time.now = daily.closes_at
    playing.send("heartbeat")
    assert playing.until("snapshot")["outcome"] == "expired"


def test_coming_back_after_closing_finds_a_miss_and_no_unseen_board(connect, daily, time):
    time.now = daily.closes_at
    _, snapshot = connect()
    assert (snapshot["outcome"], snapshot["view"]) == ("expired", None)


def test_a_player_who_never_returns_is_expired_at_closing_and_not_before(attempt, daily, time):
    time.now = daily.closes_at - timedelta(seconds=1)
    expire_attempts()
    assert Attempt.objects.get().is_open
    time.advance(days=3)
    expire_attempts()
    attempt.refresh_from_db()
    assert (attempt.outcome, attempt.ended_at) == (Outcome.EXPIRED, daily.closes_at)
