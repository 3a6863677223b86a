import os
import re
import time
from datetime import UTC, datetime
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve
from tests.support import services
from tests.support.site import own_databases
from tests.support.sockets import Socket

pytestmark = pytest.mark.stack("cluster")


class Browser:
    """Cookies, forms and sockets, against whichever process is named."""

    def __init__(self):
        self.jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def post(self, site, path, **form):
        self.opener.open(f"{site.url}/races/").close()
        form["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        with self.opener.open(site.url + path, urlencode(form).encode()) as response:
            return response.url

    def enter(self, site, code):
        self.room = Socket(site.port, f"/ws/v1/rooms/{code}/", self.cookies)
        self.seat = self.room.receive()["seat"]

    def sit_down(self, site, code):
        page = self.opener.open(f"{site.url}/races/{code}/1/table/").read().decode()
        self.table = Socket(site.port, re.search(r"/ws/v1/play/\w+/", page)[0], self.cookies)

    def light(self, rows, first, last):
        (answer,) = solve(Meadow.from_rows(rows))
        for row in range(first, last):
            self.table.send("move", n=row + 1, move=f"fire {row * len(rows) + answer[row]}")
        self.table.until("ack", lambda ack: ack["n"] == last)
        if last == len(rows):
            time.sleep(0.15)  # A rival who finished within the same tenth would share the place.


@pytest.fixture
def race_across(new_site):
    """Starts two processes on one database and Redis, and a race with a racer on each."""
    browsers = ana, ben = Browser(), Browser()

    def race_across(**environment):
        shared = own_databases() | {"FIRESIDE_SECRET_KEY": os.urandom(30).hex()} | environment
        east, west = (new_site(at=datetime.now(UTC), **shared).start() for _ in range(2))
        code = ana.post(east, "/races/new/", name="Ana", track="campfires/easy").split("/")[-2]
        ana.enter(east, code)
        ben.post(west, f"/races/{code}/join/", name="Ben")
        ben.enter(west, code)
        ana.room.until("room", lambda room: len(room["seats"]) == 2)
        ana.room.send("start", race=1)
        for browser, site in [(ana, east), (ben, west)]:
            browser.room.until("room", lambda room: room["race"])
            browser.sit_down(site, code)
        views = [b.table.until("snapshot", lambda s: s["view"])["view"] for b in browsers]
        assert views[0] == views[1]
        return ana, ben, views[0]["rows"], (east, west, code)

    return race_across


@pytest.fixture
def two_hosts():
    with services.redis() as first, services.redis() as second:
        yield f"{first},{second}"


def test_racers_on_two_processes_share_a_room_through_several_redis_hosts(two_hosts, race_across):
    ana, ben, rows, (east, _, code) = race_across(FIRESIDE_CHANNEL_LAYER_URLS=two_hosts)
    ana.light(rows, 0, 2)
    assert ben.room.until("progress", lambda news: news["lanes"] == [[ana.seat, 2, 0]])

    ana.light(rows, 2, 6)
    ana.room.until("boards")
    ben.light(rows, 0, 1)
    assert ana.room.until("boards", lambda news: "F" in str(news["glimpses"].get(str(ben.seat))))

    on_west = ben.table
    ben.sit_down(east, code)
    assert on_west.close_code() == 4409
    assert ben.table.receive()["acked"] == 1
    ben.light(rows, 1, 6)
    lanes = ben.room.until("room", lambda room: room["phase"] == "results")["race"]["lanes"]
    assert [(lane["name"], lane["place"]) for lane in lanes] == [("Ana", 1), ("Ben", 2)]


def test_a_race_is_finished_and_ranked_with_redis_gone(race_across):
    with services.redis() as url:
        ana, ben, rows, (east, west, code) = race_across(REDIS_URL=url)
    ana.light(rows, 0, 6)
    ben.light(rows, 0, 6)
    for browser in (ana, ben):
        results = browser.room.until("room", lambda room: room["phase"] == "results")
        assert [lane["outcome"] for lane in results["race"]["lanes"]] == ["won", "won"]
    assert b"Ana</bdi> wins" in ben.opener.open(f"{west.url}/races/{code}/1/results/").read()
    newcomer = Browser()
    assert "/races/" in newcomer.post(east, "/races/new/", track="campfires/easy")
    signed_up = newcomer.post(west, "/accounts/signup/", username="cy", password1="toast and tea")
    assert signed_up == f"{west.url}/"
    east.expects_errors = west.expects_errors = True
