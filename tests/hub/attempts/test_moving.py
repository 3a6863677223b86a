import pytest

from hub.attempts import play
from hub.attempts.models import Outcome
from leaderboards.models import Score


def test_the_board_is_first_sent_when_the_clock_starts(connect, daily):
    socket, greeting = connect()
    assert greeting["view"] is None
    assert greeting["clock"] == {
        "state": "waiting",
        "elapsed_ms": 0,
        "limit_ms": 300_000,
        "pauses": 0,
        "away_ms": 0,
        "is_away": False,
        "closes_in_ms": 13 * 3_600_000,
    }
    assert socket.ask("resume")["view"]["rows"] == daily.puzzle.spec["rows"]


def test_a_move_is_in_the_log_by_the_time_it_is_acknowledged(playing, attempt, time):
    time.advance(seconds=1.5)
    assert playing.ask("move", n=1, move="fire 0") == {"type": "ack", "n": 1, "progress": 1}
    assert list(attempt.log.values_list("position", "body", "elapsed_ms", "progress")) == [
        (0, "fire 0", 1500, 1)
    ]


def test_a_burst_of_moves_is_stored_and_acknowledged_in_order(playing, log):
    moves = ["ash 1", "wipe 1"] * 100
    for number, move in enumerate(moves, 1):
        playing.send("move", n=number, move=move)
    assert [playing.receive()["n"] for _ in moves] == list(range(1, 201))
    assert log() == moves


def test_a_move_sent_twice_is_acknowledged_twice_and_counted_once(playing, log):
    for _ in range(2):
        assert playing.ask("move", n=1, move="ash 1") == {"type": "ack", "n": 1}
    assert log() == ["ash 1"]


def test_a_move_out_of_order_is_told_the_number_expected(playing, log):
    error = playing.ask("move", n=3, move="ash 1")
    assert (error["code"], error["message"]) == ("out_of_order", "The next move is number 1.")
    assert playing.ask("move", n=1, move="ash 2")["type"] == "ack"
    assert log() == ["ash 2"]


@pytest.mark.parametrize("move", ["undo", "hint", "fire 36", "win", "", "ash 1\x00", "ash \u0661"])
def test_an_illegal_move_brings_its_reason_and_a_snapshot(playing, log, move):
    error = playing.ask("move", n=1, move=move)
    assert error["code"] == "illegal_move"
    assert error["message"]
    assert playing.receive()["view"]["marks"] == "." * 36
    assert playing.ask("move", n=1, move="ash 2")["type"] == "ack"
    assert log() == ["ash 2"]


def test_a_move_before_the_start_is_refused(connect, log):
    socket, _ = connect()
    assert socket.ask("move", n=1, move="ash 1")["code"] == "not_started"
    assert socket.receive()["view"] is None
    assert log() == []


def test_a_move_past_the_limit_is_refused_and_the_rest_are_kept(playing, log, monkeypatch):
    monkeypatch.setattr(play, "MOST_MOVES", 1)
    playing.ask("move", n=1, move="ash 1")
    assert playing.ask("move", n=2, move="ash 2")["code"] == "move_limit"
    assert log() == ["ash 1"]


def test_the_winning_move_ends_the_attempt_with_the_servers_time(playing, attempt, daily, time):
    for number, move in enumerate(daily.puzzle.line, 1):
        time.advance(seconds=2)
        assert playing.ask("move", n=number, move=move)["type"] == "ack"
    assert Score.objects.get().elapsed_ms == 12_000
    assert playing.receive()["outcome"] == "won"
    assert playing.close_code() == 1000


def test_a_full_meadow_of_clashing_fires_wins_nothing(playing, attempt):
    for square in range(6):
        playing.ask("move", n=square + 1, move=f"fire {square}")
    attempt.refresh_from_db()
    assert (attempt.outcome, attempt.progress) == (Outcome.OPEN, 0)


def test_a_win_that_the_stored_log_does_not_bear_out_is_not_recorded(playing, attempt, daily):
    *first, last = daily.puzzle.line
    for number, move in enumerate(first, 1):
        playing.ask("move", n=number, move=move)
    attempt.log.filter(position=0).update(body=first[0].replace("fire", "ash"))
    playing.ask("move", n=6, move=last)
    assert playing.until("snapshot")["outcome"] != "won"
    assert not Score.objects.exists()


def test_moves_after_the_end_change_nothing(playing, connect, daily, log):
    for number, move in enumerate([*daily.puzzle.line, "undo", "clear"], 1):
        playing.send("move", n=number, move=move)
    assert playing.close_code() == 1000
    again, snapshot = connect()
    assert (snapshot["outcome"], again.close_code()) == ("won", 1000)
    assert log() == daily.puzzle.line
    assert Score.objects.count() == 1
