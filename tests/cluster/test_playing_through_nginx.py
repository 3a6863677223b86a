from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from tests.support.racing import Racer, light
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


def reached_by(cluster, *openings):
    """The web processes that take the connections which `openings` make."""

    def connections():
        return {
            (name, line.raddr)
            for name in cluster.named("web")
            if cluster[name].is_running
            for line in psutil.Process(cluster[name].pid).net_connections()
            if line.laddr.port == cluster.web_ports[name]
        }

    before = connections()
    for opening in openings:
        opening()
    return {name for name, _ in connections() - before}


def test_a_race_is_run_across_two_processes(caller, send_to):
    ana = Racer(caller(), "Ana")
    ben = Racer(caller(), "Ben", ana.code)
    send_to("web.1")
    ana.enter()
    send_to("web.2")
    ben.enter()
    ana.room.send("start", race=1)
    ana.sit_down()  # Each plays on the process where the other listens.
    send_to("web.1")
    ben.sit_down()
    rows = ana.board()
    assert ben.board() == rows

    light(ana.table, rows, 0, 2)
    assert ana.sees(ana, 2)
    assert ben.sees(ana, 2)
    light(ana.table, rows, 2, len(rows))
    light(ben.table, rows, 0, len(rows))
    assert ana.results() == ben.results() == {"Ana": "won", "Ben": "won"}


@pytest.mark.usefixtures("send_to")
def test_a_race_meets_on_one_process_and_outlives_it(cluster, caller):
    ana = Racer(caller(), "Ana")
    ben = Racer(caller(), "Ben", ana.code)
    (home,) = reached_by(cluster, ana.enter, ben.enter)
    ana.room.send("start", race=1)
    ana.find_table()
    ben.find_table()
    assert reached_by(cluster, ana.sit_down, ben.sit_down) == {home}
    rows = ana.board()
    published = cluster.redis("INFO", "commandstats")["cmdstat_publish"]["calls"]
    light(ana.table, rows, 0, 2)
    assert ben.sees(ana, 2)
    assert cluster.redis("INFO", "commandstats")["cmdstat_publish"]["calls"] == published

    cluster[home].kill()
    (refuge,) = reached_by(cluster, ana.enter, ana.sit_down)
    assert ana.table.until("snapshot")["acked"] == 2
    cluster[home].start()
    cluster.nginx.pass_to(cluster.web_ports.values())  # It forgets the failure at once.
    # The room is now split: newcomers go to its own process again, and Ana stays where she is.
    assert reached_by(cluster, ben.enter, ben.sit_down) == {home} != {refuge}
    ben.room.until("room")
    ben.board()
    light(ana.table, rows, 2, 3)
    light(ben.table, rows, 0, 1)
    assert ben.sees(ana, 3)
    assert ana.sees(ben, 1)
    light(ana.table, rows, 3, len(rows))
    light(ben.table, rows, 1, len(rows))
    assert ana.results() == ben.results() == {"Ana": "won", "Ben": "won"}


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
