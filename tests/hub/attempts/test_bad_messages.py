import json
from contextlib import suppress
from time import thread_time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from hub.live.consumers import ListenerConsumer

MALFORMED = [
    "{",
    "null",
    "[]",
    "[" * 4000,
    '{"a":' * 1500,
    "{}",
    b'{"type": "heartbeat"}',
    '{"type": "finish", "elapsed_ms": 1}',
    '{"type": "snapshot"}',
    '{"type": "move"}',
    '{"type": "move", "n": "1", "move": "ash 1"}',
    '{"type": "move", "n": 0, "move": "ash 1"}',
    '{"type": "move", "n": 1.5, "move": "ash 1"}',
    '{"type": "move", "n": 1, "move": ["ash", 1]}',
    '{"type": "move", "n": 1, "move": "\\ud800"}',
    '{"type": "move", "n": 1, "move": "ash 1", "elapsed_ms": 1}',
    json.dumps({"type": "move", "n": 1, "move": "a" * 1025}),
]


def test_each_malformed_message_is_named_and_play_goes_on(playing, log):
    for frame in MALFORMED:
        playing.raw.send(frame)
        error = playing.receive()
        assert (error["code"], bool(error["message"])) == ("malformed", True), frame
    assert playing.ask("move", n=1, move="ash 1")["type"] == "ack"
    assert log() == ["ash 1"]


@pytest.mark.parametrize(
    ("frame", "close_code"),
    [(" " * 8193, 4413), ("é" * 4097, 4413), (" " * 70_000, 1009)],
    ids=["long", "long in bytes", "huge"],
)
def test_an_oversized_message_closes_the_socket_and_loses_nothing(
    playing, connect, frame, close_code
):
    playing.ask("move", n=1, move="ash 1")
    with suppress(ConnectionClosed):
        playing.raw.send(frame)
    assert playing.close_code() == close_code
    _, snapshot = connect()
    assert (snapshot["outcome"], snapshot["acked"]) == ("open", 1)


def test_a_message_of_exactly_the_limit_is_taken(playing):
    playing.raw.send('{"type": "heartbeat"}'.ljust(8192))
    assert playing.receive()["type"] == "pulse"


def test_a_flood_closes_the_socket_and_keeps_every_acknowledged_move(playing, connect):
    with suppress(ConnectionClosed):
        for number in range(1, 2000):
            playing.send("move", n=number, move="ash 1" if number % 2 else "wipe 1")
    assert playing.close_code() == 4429
    assert "30 messages a second" in playing.frames[-1]["message"]
    acknowledged = sum(frame["type"] == "ack" for frame in playing.frames)
    _, snapshot = connect()
    assert snapshot["outcome"] == "open"
    assert acknowledged <= snapshot["acked"] < 1999


@pytest.mark.parametrize("origin", ["", "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_open_a_socket(open_socket, attempt, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        open_socket(attempt.socket_path, attempt.player, origin=origin)
    attempt.refresh_from_db()
    assert attempt.epoch == 0


@pytest.mark.parametrize("path", ["/", "/ws/v2/play/abc/", "/ws/v1/play/abc/", "/ws/v1/play/%00/"])
def test_an_unknown_address_is_closed_as_not_found(open_socket, ada, path):
    assert open_socket(path, ada).close_code() == 4404


def test_a_client_that_asks_for_costly_views_takes_turns_with_the_others(
    playing, open_socket, daily, monkeypatch
):
    order, view, pulse = [], type(daily.puzzle.rules).view, ListenerConsumer.handle
    neighbour = open_socket("/ws/v1/leaderboards/", None)
    neighbour.receive()

    def costly(game, state):
        if not order:
            neighbour.send("heartbeat")
        order.append("view")
        done = thread_time() + 0.003
        while thread_time() < done:
            pass
        return view(game, state)

    async def note(socket, request):
        order.append("neighbour")
        await pulse(socket, request)

    monkeypatch.setattr(type(daily.puzzle.rules), "view", costly)
    monkeypatch.setattr(ListenerConsumer, "handle", note)
    playing.raw.socket.sendall(Frame(Opcode.TEXT, b'{"type":"resume"}').serialize(mask=True) * 10)
    assert [playing.receive()["type"] for _ in range(10)] == ["snapshot"] * 10
    assert "neighbour" in order[:-1]
