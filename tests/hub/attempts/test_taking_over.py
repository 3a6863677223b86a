import pytest

from hub.accounts.guests import create_guest
from hub.attempts.models import Attempt
from tests.support.factories import make_account


def test_the_newest_socket_takes_over_marks_and_clock_and_the_older_is_told(playing, connect, time):
    time.advance(seconds=4)
    playing.ask("move", n=1, move="fire 0")
    newer, snapshot = connect()
    assert playing.receive()["code"] == "superseded"
    assert playing.close_code() == 4409
    assert (snapshot["acked"], snapshot["clock"]["elapsed_ms"]) == (1, 4000)
    assert newer.ask("resume")["view"]["marks"].startswith("F")


def test_a_socket_that_missed_the_news_cannot_write(playing, log):
    Attempt.objects.update(epoch=2)
    assert playing.ask("move", n=1, move="fire 0")["code"] == "superseded"
    assert playing.close_code() == 4409
    assert log() == []


def test_a_tab_reconnecting_by_itself_does_not_take_over_from_one_in_use(playing, connect):
    newer, _ = connect()
    newer.ask("resume")
    _, refusal = connect("?after=1")
    assert refusal["code"] == "superseded"
    assert newer.ask("move", n=1, move="ash 0")["type"] == "ack"


@pytest.mark.parametrize("query", ["?after=1", "?after=x", "?after=" + "9" * 5000, "?%ff=%00"])
def test_a_tab_reconnecting_by_itself_otherwise_carries_on(playing, connect, query):
    _, snapshot = connect(query)
    assert (snapshot["epoch"], snapshot["played_epoch"]) == (2, 1)


@pytest.mark.parametrize("stranger", [lambda: None, create_guest, lambda: make_account("eve")])
def test_nobody_else_can_open_an_attempt_or_disturb_it(playing, open_socket, attempt, stranger):
    intruder = open_socket(attempt.socket_path, stranger())
    assert intruder.close_code() == 4404
    assert [frame["type"] for frame in intruder.frames] == ["error"]
    assert playing.ask("move", n=1, move="ash 0")["type"] == "ack"


def test_a_tab_that_only_looks_and_is_hidden_has_not_played(playing, connect):
    onlooker, _ = connect()
    assert onlooker.ask("pause")["played_epoch"] == 1
    _, snapshot = connect("?after=1")
    assert snapshot["played_epoch"] == 1
