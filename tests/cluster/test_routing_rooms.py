"""Where deploy/nginx.conf sends sockets, among stand-ins that only say which they are."""

import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect
from websockets.sync.server import serve

from tests.support.nginx import Nginx
from tests.support.services import NotInstalled, free_port
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("cluster")

CODES = [f"ROOM{number:02}" for number in range(60)]


class StandIn(ExitStack):
    def __init__(self):
        super().__init__()
        self.port = free_port()

    def start(self):
        server = self.enter_context(
            serve(self._socket, "127.0.0.1", self.port, process_request=self._page)
        )
        threading.Thread(target=server.serve_forever).start()
        return self

    def _page(self, connection, request):
        return None if "Upgrade" in request.headers else connection.respond(200, str(self.port))

    def _socket(self, socket):
        socket.send(str(self.port))
        list(socket)


class Proxy(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.nginx = Nginx(folder / "proxy", folder / "nginx.log")

    def socket(self, path):
        """The port of the process that takes it. It stays open, as a player's does."""
        socket = connect(f"ws://127.0.0.1:{self.nginx.port}/ws/v1/{path}", proxy=None)
        return int(self.enter_context(socket).recv(10))

    def page(self, path):
        with closing(HTTPConnection("127.0.0.1", self.nginx.port)) as http:
            http.request("GET", path)
            return int(http.getresponse().read())

    def homes(self):
        return {code: self.socket(f"rooms/{code}/") for code in CODES}


@pytest.fixture
def processes():
    with ExitStack() as running:
        started = [running.enter_context(StandIn()).start() for _ in range(3)]
        yield {each.port: each for each in started}


@pytest.fixture
def proxy(processes, tmp_path):
    try:
        proxy = Proxy(tmp_path)
    except NotInstalled as missing:
        pytest.skip(str(missing))
    proxy.nginx.pass_to(processes)
    with proxy:
        proxy.callback(proxy.nginx.start().kill)
        yield proxy


def test_rooms_are_shared_out_and_each_keeps_its_sockets_together(proxy, processes):
    homes = proxy.homes()
    assert set(homes.values()) == set(processes)
    for code, home in list(homes.items())[:10]:
        assert proxy.socket(f"rooms/{code}/?changes&ticket") == home
        assert proxy.socket(f"play/abc/?room={code}") == home
        assert proxy.socket(f"play/def/?room={code}&after=2") == home


@pytest.mark.parametrize("path", ["play/abc/", "play/abc/?room=", "crowd/1/?room=ROOM01"])
def test_other_sockets_go_to_the_process_that_has_fewest(proxy, processes, path):
    assert {proxy.socket(path) for _ in processes} == set(processes)


def test_only_the_rooms_of_a_lost_process_move_and_they_come_back(proxy, processes):
    before = {code: proxy.page(f"/races/{code}/") for code in CODES}
    lost = before["ROOM00"]
    processes[lost].close()
    during = proxy.homes()
    assert all((during[code] == home) == (home != lost) for code, home in before.items())
    assert proxy.socket("play/abc/?room=ROOM00") == during["ROOM00"]

    processes[lost].start()
    eventually(lambda: proxy.page("/races/ROOM00/") == lost)
    assert proxy.homes() == before


def test_a_room_is_reached_although_every_process_has_lately_failed_its_sockets(proxy, processes):
    *others, last = processes.values()
    for each in others:
        each.close()
    assert {proxy.socket(f"rooms/{code}/") for code in CODES} == {last.port}
    last.close()
    others[0].start()
    assert {proxy.socket(f"rooms/{code}/") for code in CODES} == {others[0].port}
