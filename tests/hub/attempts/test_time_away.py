"""Stopping the clock never improves a rank, and a stop by the server never worsens one."""

import threading

import pytest
from django.db import OperationalError, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hub import clock
from hub.attempts import journal, leases, takeover
from hub.attempts.appends import store
from hub.attempts.messages import Move
from hub.attempts.models import Attempt, ClockState
from hub.clock import MILLISECOND
from hub.dailies.actions import begin
from hub.live import consumers
from leaderboards.models import Score
from tests.support.clocks import NOON
from tests.support.factories import commit
from tests.support.waiting import eventually

LIVE_LEASE, OTHER_LEASE = 1, 2


class Browser:
    """Does to an attempt what a client can, by the play socket's own path."""

    def __init__(self, attempt):
        self.attempt, self.line = attempt, attempt.puzzle.line
        self.takeover()
        self.resume()

    def takeover(self):
        """Whatever the old socket had not stored is lost."""
        attempt = self.attempt
        self.play = takeover.take_over(attempt.token, attempt.player, live_leases=[LIVE_LEASE])

    def heartbeat(self):
        self._send(lambda: None)

    def unsaved_heartbeat(self):
        self.play.hear(clock.now())

    def resume(self):
        self._send(self.play.resume)

    def pause(self):
        self._send(self.play.pause)

    def drop(self):
        self.play.interrupt()
        self._save()
        self.takeover()

    def reload(self):
        self._send(self.play.interrupt)
        self.takeover()

    def move(self):
        if self.play.stopwatch.state is ClockState.PAUSED:
            self.resume()
        number = self.play.snapshot().acked + 1
        self._send(lambda: self.play.move(Move(number, self.line[number - 1])))

    def _send(self, act):
        self.play.hear(clock.now())
        if not self.play.is_over:
            act()
        self._save()

    def _save(self):
        if append := self.play.take_append()[0]:
            assert commit([append], LIVE_LEASE) == [True]


ACTS = ["heartbeat", "unsaved_heartbeat", "resume", "pause", "drop", "reload", "takeover", "move"]
WAITS_US = st.one_of(st.integers(0, 5000), st.integers(0, 12 * 10**6), st.integers(0, 200 * 10**6))


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(WAITS_US, st.sampled_from(ACTS)), min_size=3, max_size=25))
def test_no_schedule_of_stops_ranks_below_the_lesser_of_the_limit_and_the_wall_time(
    ada, daily, time, schedule
):
    time.now = NOON
    with transaction.atomic():
        browser = Browser(begin(ada, daily, time.now))
        for wait, act in [*schedule, *[(200_000, "move")] * len(browser.line)]:
            if not browser.play.is_over:
                time.advance(microseconds=wait)
                getattr(browser, act)()
        attempt, score = Attempt.objects.get(), Score.objects.get()
        transaction.set_rollback(True)
    least = min(attempt.limit_ms, (time.now - NOON) // MILLISECOND)
    assert attempt.ranking_ms == score.ranking_ms == least
    assert score.sort_key >= least // 100


def finish(socket, daily, time, seconds_each=1):
    for number, move in enumerate(daily.puzzle.line, 1):
        time.advance(seconds=seconds_each)
        socket.ask("move", n=number, move=move)
    assert socket.until("snapshot")["outcome"] == "won"
    return Attempt.objects.get()


def stopped():
    return Attempt.objects.filter(clock_state=ClockState.INTERRUPTED).exists()


@pytest.mark.parametrize("close_code", [1000, 1001, 1011, 1012, 4000, 4503])
def test_no_close_code_makes_a_stop_the_servers(playing, connect, daily, time, close_code):
    playing.close(close_code)
    eventually(stopped)
    time.advance(seconds=40)
    socket, snapshot = connect()
    assert (snapshot["clock"]["away_ms"], snapshot["clock"]["is_away"]) == (40_000, True)
    attempt = finish(socket, daily, time, seconds_each=0)
    assert (attempt.elapsed_ms, attempt.ranking_ms) == (0, 40_000)
    assert Score.objects.get().sort_key == 400


def test_going_silent_and_taking_over_is_time_away(playing, connect, time):
    playing.ask("nonsense")  # It keeps the socket open, and tells the clock nothing.
    time.advance(minutes=2)
    assert connect()[1]["clock"]["away_ms"] == 120_000


def test_a_pause_is_time_away_and_not_running_time(playing, daily, time):
    time.advance(seconds=2)
    playing.ask("pause")
    time.advance(seconds=30)
    playing.ask("resume")
    attempt = finish(playing, daily, time)
    assert (attempt.elapsed_ms, attempt.away_ms, attempt.ranking_ms) == (8000, 30_000, 38_000)


def test_time_away_never_causes_a_miss(playing, daily, time):
    playing.ask("pause")
    time.advance(hours=3)
    playing.ask("resume")
    attempt = finish(playing, daily, time)
    assert (attempt.elapsed_ms, attempt.ranking_ms) == (6000, attempt.limit_ms)


def test_time_before_the_first_sight_of_the_board_is_not_counted(connect, time):
    socket, _ = connect()
    time.advance(minutes=5)
    assert socket.ask("resume")["clock"]["away_ms"] == 0


def assert_costs_nothing(socket, daily, time):
    time.advance(minutes=1)
    socket.ask("resume")
    attempt = finish(socket, daily, time)
    assert (attempt.ranking_ms, attempt.pauses) == (6000, 0)


def test_a_restart_is_not_time_away(playing, connect, daily, time, monkeypatch):
    monkeypatch.setattr(consumers, "shutting_down", threading.Event())
    consumers.shutting_down.set()
    playing.close(4503)
    eventually(stopped)
    consumers.shutting_down.clear()
    time.advance(minutes=1)
    socket, snapshot = connect()
    assert not snapshot["clock"]["is_away"]
    assert_costs_nothing(socket, daily, time)


def test_a_failed_save_is_not_time_away(playing, daily, time, monkeypatch):
    def fail_once(*_):
        monkeypatch.setattr(journal, "store", store)
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr("hub.attempts.consumers.RETRY_SECONDS", 0)
    monkeypatch.setattr(journal, "store", fail_once)
    assert playing.ask("move", n=1, move="ash 1")["code"] == "not_saved"
    playing.until("snapshot")
    assert_costs_nothing(playing, daily, time)


@pytest.fixture
def running_elsewhere(attempt, transactional_db):
    """The clock runs in another process, which has just renewed its lease."""
    play = takeover.take_over(attempt.token, attempt.player)
    play.resume()
    leases.renew(OTHER_LEASE)
    commit([play.take_append()[0]], OTHER_LEASE)


def test_a_crash_a_moment_ago_is_not_time_away(running_elsewhere, connect, daily, time):
    time.advance(seconds=1)
    assert_costs_nothing(connect()[0], daily, time)


def test_leaving_a_clock_running_in_a_live_process_is_time_away(
    running_elsewhere, open_socket, attempt, time
):
    time.advance(seconds=9)
    socket = open_socket(attempt.socket_path, attempt.player)
    eventually(lambda: leases.renew(OTHER_LEASE) or stopped())
    assert socket.receive()["clock"]["away_ms"] == 9000


def test_a_process_renews_its_lease_while_it_holds_a_clock(playing):
    lease_id = Attempt.objects.get().lease_id
    first = leases.expiry_of(lease_id)
    assert first
    eventually(lambda: leases.expiry_of(lease_id) > first)


def test_only_the_stop_that_the_server_caused_is_free(running_elsewhere, connect, time):
    socket, _ = connect()
    socket.ask("resume")
    socket.ask("pause")
    time.advance(seconds=7)
    assert socket.ask("resume")["clock"]["away_ms"] == 7000


def test_coming_back_to_a_lease_that_is_about_to_expire_is_no_fault_of_the_servers(monkeypatch):
    moment = 100.0
    monkeypatch.setattr(leases, "monotonic", lambda: moment)
    monkeypatch.setattr(leases.ProcessLease, "_renew_later", lambda self: None)
    lease = leases.ProcessLease(lambda: None)
    for _ in range(40):
        with lease.held():
            moment += leases.RENEW_SECONDS
            assert not lease.is_server_at_fault
            lease.note_renewal(lease.id, moment)
        moment += leases.TERM_SECONDS - 0.5


def test_a_stall_is_neither_running_time_nor_time_away(playing, daily, time, monkeypatch):
    time.advance(seconds=6)
    with monkeypatch.context() as stalled:
        stalled.setattr(leases.ProcessLease, "is_server_at_fault", True)
        playing.send("heartbeat")
        assert playing.until("snapshot")["clock"]["elapsed_ms"] == 0
    assert_costs_nothing(playing, daily, time)
