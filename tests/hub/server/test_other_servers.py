"""`hub.config.asgi:application` under servers that know nothing of Fireside."""

import asyncio
import json
import re
import sys
from contextlib import closing

import pytest

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve
from hub import clock
from hub.attempts.models import Attempt, ClockState
from hub.config.asgi import application
from hub.dailies.actions import begin
from hub.live.consumers import ListenerConsumer
from hub.server import adapter
from hub.server.requests import MOST_BYTES
from tests.support.caller import Caller
from tests.support.factories import browser_of
from tests.support.processes import Process
from tests.support.services import free_port, is_listening
from tests.support.waiting import eventually


@pytest.fixture(params=["daphne", "uvicorn"])
def server(request, site, tmp_path):
    """It serves the shared site's data, whose own process does the background work."""
    port = free_port()
    command = [sys.executable, "-m", request.param, "--port", str(port)]
    process = Process(
        [*command, "hub.config.asgi:application"],
        tmp_path / "server.log",
        lambda _: is_listening(port),
        env=site.env,
    )
    process.url = f"http://127.0.0.1:{port}"
    try:
        yield process.start()
    finally:
        process.kill()
    assert "Traceback" not in process.output, process.output


def win(socket, rows):
    (columns,) = solve(Meadow.from_rows(rows))
    for row, column in enumerate(columns):
        socket.send("move", n=row + 1, move=f"fire {row * len(rows) + column}")
    socket.until("snapshot", lambda snapshot: snapshot["outcome"] == "won")
    assert socket.close_code() == 1000


def test_a_daily_and_a_race_are_played_and_a_restart_is_not_time_away(server, site):
    """One story, since a server takes longer to start than these take to play."""
    racing = "SELECT 1 FROM puzzles_puzzle WHERE in_stock AND use = 'race' AND level = 'easy'"
    eventually(lambda: site.sql(f"{racing} AND game = 'campfires'"), seconds=120)
    with closing(Caller(server.url)) as ana, closing(Caller(server.url)) as ben:
        assert ana.get("/static/campfires/board.js").status == 200
        assert ana.post("/races/new/", name="x" * MOST_BYTES).status == 413
        win(*ana.play_daily())
        assert "triumph" in ana.get(json.loads(ana.start_daily().body)["result"]).text
        race(ana, ben)

    with closing(Caller(server.url)) as feigner, closing(Caller(server.url)) as stayer:
        feigner.play_daily()[0].close(1012)  # What uvicorn says when it restarts.
        eventually(lambda: stored_clock(site, feigner)[0] == "interrupted")
        stayer.play_daily()[0].keep_alive()
        paths = [json.loads(each.start_daily().body)["socket"] for each in (feigner, stayer)]
        server.stop()
        for each in feigner, stayer:  # They come back to another process.
            each.port = site.port
        clocks = [
            x.open_socket(path).receive()["clock"]
            for x, path in zip((feigner, stayer), paths, strict=True)
        ]
        assert [each["is_away"] for each in clocks] == [True, False]


def stored_clock(site, player):
    token = json.loads(player.start_daily().body)["socket"].split("/")[-2]
    return site.sql(f"SELECT clock_state FROM attempts_attempt WHERE token = '{token}'")[0]


def race(host, friend):
    room = host.post("/races/new/", name="Ana", track="campfires/easy").headers["Location"]
    friend.post(f"{room}join/", name="Ben")
    path = f"/ws/v1/rooms/{room.split('/')[-2]}/"
    feeds = [x.open_socket(path).keep_alive() for x in (host, friend)]
    feeds[0].until("room", lambda news: [seat["here"] for seat in news["seats"]] == [True, True])
    feeds[0].send("start", race=1)
    feeds[1].until("room", lambda news: news["race"])
    for player in host, friend:
        page = player.get(f"{room}1/table/").text
        socket = player.open_socket(re.search(r"/ws/v1/play/\w+/", page)[0]).keep_alive()
        socket.send("resume")  # For whoever comes after the countdown.
        rows = socket.until("snapshot", lambda snapshot: snapshot["view"])["view"]["rows"]
        win(socket, rows)
    for feed in feeds:
        lanes = feed.until("room", lambda news: news["phase"] == "results")["race"]["lanes"]
        assert {(x["name"], x["outcome"]) for x in lanes} == {("Ana", "won"), ("Ben", "won")}


@pytest.fixture
def connect(daphne, transactional_db, monkeypatch):
    """Plays the part of a server, with this `send`. Gives a way to say things, and the task."""
    monkeypatch.setattr(adapter, "SECONDS_TO_FLUSH", 0)
    incoming = asyncio.Queue()

    def say(type, **fields):
        event = {"type": "websocket.receive", "text": json.dumps({"type": type, **fields})}
        daphne.loop.call_soon_threadsafe(incoming.put_nowait, event)

    def connect(path, player, send):
        cookies = "; ".join(f"{k}={v.value}" for k, v in browser_of(player).cookies.items())
        headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookies}
        scope = {"type": "websocket", "path": path, "query_string": b"", "client": None}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
        incoming.put_nowait({"type": "websocket.connect"})
        running = application(scope, incoming.get, send)
        return say, asyncio.run_coroutine_threadsafe(running, daphne.loop)

    yield connect
    goodbye = {"type": "websocket.disconnect"}
    daphne.loop.call_soon_threadsafe(incoming.put_nowait, goodbye)
    daphne.settle()


async def never_read(event):
    if event["type"] != "websocket.accept":
        await asyncio.Event().wait()


def clock_is(state):
    return Attempt.objects.filter(clock_state=state).exists()


def test_a_client_that_stops_reading_cannot_keep_its_stop_from_being_stored(
    connect, ada, daily, monkeypatch
):
    say, task = connect(begin(ada, daily, clock.now()).socket_path, ada, never_read)
    say("resume")
    eventually(lambda: clock_is(ClockState.RUNNING))
    say("pause")
    eventually(lambda: clock_is(ClockState.PAUSED))
    say("resume")
    eventually(lambda: clock_is(ClockState.RUNNING))

    monkeypatch.setattr(adapter, "MOST_UNREAD_BYTES", 0)
    say("heartbeat")
    task.result(20)
    assert clock_is(ClockState.INTERRUPTED)


def test_a_send_that_fails_is_a_disconnection_and_raises_nowhere(connect, ada, daily):
    async def hang_up(event):
        if '"running"' in event.get("text", ""):
            raise OSError

    say, task = connect(begin(ada, daily, clock.now()).socket_path, ada, hang_up)
    say("resume")
    task.result(20)
    assert clock_is(ClockState.INTERRUPTED)


def test_a_flood_cannot_pile_up_behind_a_request_that_is_held_up(connect, monkeypatch):
    codes, is_closed = [], asyncio.Event()

    async def note(event):
        if event["type"] == "websocket.close":
            codes.append(event["code"])
            is_closed.set()

    monkeypatch.setattr(ListenerConsumer, "handle", lambda *_: is_closed.wait())
    monkeypatch.setattr(adapter, "MOST_UNHANDLED_MESSAGES", 10)
    say, _ = connect("/ws/v1/leaderboards/", None, note)
    for _ in range(20):
        say("heartbeat")
    assert eventually(lambda: codes) == [4429]
