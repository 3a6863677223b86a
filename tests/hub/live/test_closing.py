import asyncio
import json
import socket
import threading

import pytest
from websockets.sync.client import connect

from hub.live.consumers import ListenerConsumer
from hub.live.messages import Error
from hub.server import daphne_safety
from leaderboards.consumers import LeaderboardConsumer
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("embedded")

ADDRESS = "/ws/v1/leaderboards/"


@pytest.fixture
def close_codes(monkeypatch):
    """How the application has seen its sockets end."""
    codes, disconnect = [], LeaderboardConsumer.disconnect

    async def note(self, code):
        codes.append(code)
        await disconnect(self, code)

    monkeypatch.setattr(LeaderboardConsumer, "disconnect", note)
    return codes


def test_a_client_that_leaves_before_the_first_message_is_an_ordinary_close(
    open_socket, monkeypatch, close_codes
):
    async def answer_late(self):
        while not self.has_left():  # noqa: ASYNC110
            await asyncio.sleep(0)
        await self.send_text("{}")

    monkeypatch.setattr(LeaderboardConsumer, "opened", answer_late)
    open_socket(ADDRESS, None).close(1001)
    assert eventually(lambda: close_codes) == [1001]


def test_a_client_that_beats_but_never_reads_is_cut_off(
    daphne, open_socket, monkeypatch, close_codes
):
    async def say_much(self, request):
        await self.send_message(Error("much", "x" * 1_000_000))

    monkeypatch.setattr(ListenerConsumer, "handle", say_much)
    monkeypatch.setattr(ListenerConsumer, "silence_seconds", 600)
    site = f"127.0.0.1:{daphne.port}"
    options = {"origin": f"http://{site}", "proxy": None, "close_timeout": 0}
    with connect(f"ws://{site}{ADDRESS}", max_queue=1, **options) as client:
        client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        for _ in range(20):
            client.send(json.dumps({"type": "heartbeat"}))
        assert eventually(lambda: close_codes) == [1006]


def test_a_flood_cannot_pile_up_behind_a_request_that_is_held_up(open_socket, monkeypatch):
    released = threading.Event()

    async def held_up(self, request):
        await asyncio.to_thread(released.wait)

    monkeypatch.setattr(ListenerConsumer, "handle", held_up)
    monkeypatch.setattr(daphne_safety, "MOST_UNHANDLED_MESSAGES", 10)
    client = open_socket(ADDRESS, None)
    try:
        for _ in range(12):
            client.send("heartbeat")
        assert client.close_code() is None
    finally:
        released.set()
