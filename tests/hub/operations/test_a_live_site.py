"""Logs, metrics and backups, with the real commands in processes of their own."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from celery import Celery

from tests.support.clocks import TODAY
from tests.support.metrics import TOKEN, parsed
from tests.support.quick import QuickCluster
from tests.support.sockets import Socket
from tests.support.waiting import eventually

TIDY = "hub.races.tasks.tidy_rooms"


class Guest:
    def __init__(self):
        self.jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def get(self, port, path, data=None, **headers):
        with self.opener.open(Request(f"http://127.0.0.1:{port}{path}", data, headers)) as answer:
            return answer.read().decode()

    def sit_down(self, port):
        self.get(port, "/races/")
        form = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
        self.ticket = json.loads(self.get(port, f"/campfires/daily/easy/{TODAY}/start/", form))
        self.socket = Socket(port, self.ticket["socket"], self.cookies)
        self.acked = self.socket.receive()["acked"]
        self.socket.ask("resume")
        return self

    def move(self):
        self.socket.send("move", n=self.acked + 1, move="undo" if self.acked % 2 else "fire 0")
        self.acked = self.socket.until("ack")["n"]


def scrape(port):
    return parsed(Guest().get(port, "/metrics", Authorization=f"Bearer {TOKEN}"))


@pytest.mark.stack("embedded")
def test_a_site_backed_up_in_mid_play_carries_on_elsewhere(site, new_site, tmp_path):
    path, guests = tmp_path / "site.jsonl.gz", [Guest().sit_down(site.port) for _ in range(3)]
    for guest in guests:
        guest.move()
    with ThreadPoolExecutor(1) as elsewhere:
        backup = elsewhere.submit(site.run, "backup", path)
        while not backup.done():
            for guest in guests:
                guest.move()
    for guest in guests:
        guest.socket.close()
    assert "Saved" in backup.result().stdout, backup.result().stderr
    assert "already serving" in site.run("restore", "--replace", path).stderr

    moved = new_site(FIRESIDE_METRICS_TOKEN=TOKEN)
    assert "Restored" in moved.run("restore", path).stdout
    entries = "SELECT count(*) FROM attempts_logentry WHERE attempt_id = attempts_attempt.id"
    assert not moved.sql(f"SELECT id FROM attempts_attempt WHERE log_length != ({entries})")
    ticket, played = guests[0].ticket, guests[0].acked
    returned = guests[0].sit_down(moved.start().port)
    assert returned.ticket == ticket
    assert 1 <= returned.acked <= played
    returned.move()

    # One process is web, worker and beat here, and each is still heard from.
    eventually(lambda: scrape(moved.port)["fireside_moves_total"] == 1)
    for role in ("beat", "worker"):
        eventually(lambda: scrape(moved.port)[f"fireside_{role}_last_run_timestamp_seconds"])  # noqa: B023
    returned.socket.close()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    made = QuickCluster(
        folder, games="campfires", FIRESIDE_METRICS_TOKEN=TOKEN, FIRESIDE_LOG_LEVEL="debug"
    )
    # These servers take any password.
    made.env["DATABASE_URL"] = made.env["DATABASE_URL"].replace("@", ":open-postgres@")
    made.env["REDIS_URL"] = made.env["REDIS_URL"].replace("//", "//default:open-redis@")
    with made:
        yield made


@pytest.mark.stack("cluster")
def test_a_clusters_logs_are_json_and_hold_no_secret(cluster):
    port, secret = cluster.web_ports["web.1"], cluster.env["FIRESIDE_SECRET_KEY"]
    guest = Guest().sit_down(port)
    guest.socket.close()
    cluster.sql("ALTER TABLE attempts_attempt RENAME score TO mislaid")
    with pytest.raises(HTTPError, match="500"):
        guest.get(port, guest.ticket["result"])
    cluster.sql("ALTER TABLE attempts_attempt RENAME mislaid TO score")
    with Celery(broker=cluster.env["REDIS_URL"], set_as_current=False) as sender:
        sender.send_task(TIDY, kwargs={secret: cluster.env["DATABASE_URL"]})
    eventually(lambda: scrape(port)["fireside_task_failures_total", TIDY] == 1)
    eventually(lambda: "TypeError" in cluster["worker.1"].output)

    def events(name):
        lines = cluster[name].output.splitlines()
        return [json.loads(line) for line in lines if not re.match("Fireside|Preparing", line)]

    (page,) = [event for event in events("web.1") if event.get("status_code") == 500]
    assert page["event"] == "Internal Server Error: /results/[hidden]/"
    assert page["route"] == "results/<slug:token>/"
    assert any("[hidden]" in event.get("exception", "") for event in events("worker.1"))
    assert any(event["logger"] == "celery.beat" for event in events("beat.1"))
    secrets = [secret, TOKEN, "open-postgres", "open-redis", guest.ticket["token"]]
    assert [x for x in [*secrets, *guest.cookies.values()] if x in cluster.output] == []


@pytest.mark.stack("cluster")
def test_a_clusters_metrics_add_up_and_outlive_its_processes_and_redis(cluster):
    east, west = cluster.web_ports.values()
    guests = [Guest().sit_down(port) for port in (east, west, west)]
    for guest in guests * 2:
        guest.move()

    def shows(port, **wanted):
        found = scrape(port)
        found["fireside_sockets"] = found["fireside_sockets", "play"]
        return all(found[f"fireside_{name}"] == value for name, value in wanted.items())

    for port in (east, west):
        eventually(lambda: shows(port, moves_total=6, sockets=3, web_processes=2))  # noqa: B023
    cluster["web.2"].stop()
    cluster.redis("FLUSHALL")
    guests[0].move()
    eventually(lambda: shows(east, moves_total=7, sockets=1, web_processes=1))
    assert scrape(east)["fireside_beat_last_run_timestamp_seconds"]
    for guest in guests:
        guest.socket.close()
