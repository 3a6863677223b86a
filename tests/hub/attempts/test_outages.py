"""The play socket while the database will not take a write."""

import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created

from hub.attempts import consumers, journal, takeover
from hub.attempts.appends import store
from hub.live.database import DatabaseThread
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def no_wait_before_reloading(monkeypatch):
    monkeypatch.setattr(consumers, "RETRY_SECONDS", 0)


def test_a_last_second_solve_that_has_to_be_sent_again_is_not_a_miss(
    connect, attempt, daily, time, monkeypatch
):
    def fail_once(*_):
        monkeypatch.setattr(journal, "store", store)
        raise OperationalError("the server closed the connection")

    attempt.elapsed_ms = attempt.limit_ms - 1000
    attempt.save()
    playing, _ = connect()
    playing.ask("resume")
    *early, last = enumerate(daily.puzzle.line, 1)
    for number, move in early:
        playing.ask("move", n=number, move=move)
    monkeypatch.setattr(journal, "store", fail_once)
    assert playing.ask("move", n=last[0], move=last[1])["code"] == "not_saved"
    snapshot = playing.receive()
    assert (snapshot["clock"]["state"], snapshot["view"]) == ("interrupted", None)
    time.advance(seconds=2)
    playing.send("move", n=last[0], move=last[1])
    assert playing.until("snapshot")["outcome"] == "won"


def test_a_handshake_whose_client_gave_up_waiting_takes_nothing_over(
    playing, open_socket, attempt, monkeypatch
):
    is_waiting, is_released, has_taken = (threading.Event() for _ in range(3))
    take_over = takeover.take_over

    def held_up(*arguments):
        is_waiting.set()
        is_released.wait(30)
        play = take_over(*arguments)
        has_taken.set()
        return play

    monkeypatch.setattr(takeover, "take_over", held_up)
    late = open_socket(attempt.socket_path, attempt.player)
    eventually(is_waiting.is_set)
    late.close(4000)
    is_released.set()
    eventually(has_taken.is_set)  # The move then waits for that transaction's lock.
    assert playing.ask("move", n=1, move="ash 1")["type"] == "ack"


@pytest.mark.stack("embedded")
def test_a_locked_database_acknowledges_nothing_and_play_goes_on_afterwards(
    playing, daily, time, log
):
    first, *rest = daily.puzzle.line
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert playing.ask("move", n=1, move=first)["code"] == "not_saved"
        assert log() == []
        time.advance(minutes=10)  # Twice the limit.
    assert playing.receive()["acked"] == 0
    assert playing.ask("move", n=1, move=first)["type"] == "ack"
    assert playing.ask("resume")["clock"]["away_ms"] == 0
    for number, move in enumerate(rest, 2):
        playing.send("move", n=number, move=move)
    assert playing.until("snapshot")["outcome"] == "won"
    assert log() == list(daily.puzzle.line)


@pytest.mark.stack("embedded")
def test_a_full_database_acknowledges_exactly_the_moves_that_it_holds(playing, connect, log):
    def forbid_growth(connection, **_):
        connection.connection.execute("PRAGMA max_page_count = 1")  # Taken as "no more than now".

    connection.cursor().execute("VACUUM")
    DatabaseThread.disconnect_all()
    connection_created.connect(forbid_growth)
    moves = [f"{mark} 1" for mark in ["ash", "fire"] * 140]
    try:
        for first in range(0, len(moves), 20):
            for number in range(first + 1, first + 21):
                playing.send("move", n=number, move=moves[number - 1])
            while (reply := playing.receive())["type"] == "ack" and reply["n"] < number:
                pass
            if reply["type"] != "ack":
                break
        assert reply["code"] == "not_saved"
        acked = [frame["n"] for frame in playing.frames if frame["type"] == "ack"]
        assert log() == moves[: max(acked)]
    finally:
        connection_created.disconnect(forbid_growth)
        DatabaseThread.disconnect_all()
    again, snapshot = connect()
    assert snapshot["acked"] == len(log()) < len(moves)
    assert again.ask("move", n=len(log()) + 1, move=moves[len(log())])["type"] == "ack"
