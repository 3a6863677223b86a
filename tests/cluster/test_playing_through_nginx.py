import re
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve
from tests.support.services import is_listening
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")


@pytest.fixture
def send_to(cluster):
    """Has nginx give new connections to the processes that are named."""
    yield lambda *names: cluster.nginx.pass_to([cluster.web_ports[name] for name in names])
    for name in cluster.named("web"):
        if not cluster[name].is_running:
            cluster[name].start()
    cluster.nginx.pass_to(cluster.web_ports.values())


def light(table, rows, first, last):
    (answer,) = solve(Meadow.from_rows(rows))
    for row in range(first, last):
        table.send("move", n=row + 1, move=f"fire {row * len(rows) + answer[row]}")
    table.until("ack", lambda ack: ack["n"] == last)


def sit_down(visitor, room):
    page = visitor.get(f"{room}1/table/").text
    table = visitor.open_socket(re.search(r"/ws/v1/play/\w+/", page)[0]).keep_alive()
    table.send("resume")  # For whoever comes after the countdown.
    return table


def test_a_race_is_run_across_two_processes(caller, send_to):
    ana, ben = caller(), caller()
    room = ana.post("/races/new/", name="Ana", track="campfires/easy").headers["Location"]
    ben.post(f"{room}join/", name="Ben")
    feed = f"/ws/v1/rooms/{room.split('/')[-2]}/"
    send_to("web.1")
    anas_room = ana.open_socket(feed).keep_alive()
    anas_seat = anas_room.until("welcome")["seat"]
    send_to("web.2")
    bens_room = ben.open_socket(feed).keep_alive()
    bens_room.until("welcome")
    anas_room.send("start", race=1)
    bens_room.until("room", lambda news: news["race"])
    bens_table = sit_down(ben, room)
    send_to("web.1")
    anas_table = sit_down(ana, room)
    rows = anas_table.until("snapshot", lambda snapshot: snapshot["view"])["view"]["rows"]
    assert bens_table.until("snapshot", lambda snapshot: snapshot["view"])["view"]["rows"] == rows

    light(anas_table, rows, 0, 2)
    assert bens_room.until("progress", lambda news: news["lanes"] == [[anas_seat, 2, 0]])
    light(anas_table, rows, 2, len(rows))
    light(bens_table, rows, 0, len(rows))
    for feed in (anas_room, bens_room):
        lanes = feed.until("room", lambda news: news["phase"] == "results")["race"]["lanes"]
        assert {(x["name"], x["outcome"]) for x in lanes} == {("Ana", "won"), ("Ben", "won")}


def test_a_stopping_process_finishes_its_pages_and_hands_its_players_on(cluster, caller, send_to):
    send_to("web.1")
    ana = caller()
    table, rows = ana.play_daily()
    light(table, rows, 0, 2)
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'django_session'::regclass"
    with ThreadPoolExecutor() as pool, psycopg.connect(cluster.env["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK django_session")
        page = pool.submit(caller().get, "/", {"Cookie": f"sessionid={'a' * 32}"})
        eventually(lambda: cluster.sql(waiting))
        stopping = pool.submit(cluster["web.1"].stop)
        assert table.close_code() == 4503
        eventually(lambda: not is_listening(cluster.web_ports["web.1"]))
        assert not page.done()
        blocker.rollback()
        assert page.result().status == 200
        assert stopping.result() == 0

    send_to("web.1", "web.2")
    assert [caller().get("/healthz").status for _ in range(4)] == [200] * 4
    table, _ = ana.play_daily()
    assert table.frames[0]["acked"] == 2
    light(table, rows, 2, len(rows))
    outcome = "SELECT outcome FROM attempts_attempt ORDER BY id DESC LIMIT 1"
    assert cluster.sql(outcome) == [("won",)]
