"""What one client can make the server hold: sockets, uploads, and answers that it does not read."""

import itertools
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from ipaddress import ip_network

import pytest
from asgiref.testing import ApplicationCommunicator
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from websockets.sync.client import connect

from hub.server import uploads
from hub.server.pages import PAGES_AT_ONCE, PageHandler
from hub.server.uploads import PATIENCE_SECONDS, SLOWEST_BYTES_PER_SECOND, SMALL_BYTES, Upload
from tests.guards.wire import exchange
from tests.hub.server.test_page_queue import run
from tests.support.caller import OpenedSocket
from tests.support.waiting import eventually


@pytest.fixture
def open_from(daphne, transactional_db, settings):
    """Opens a socket as a proxy on this machine would for an address, and says how that went."""
    settings.FIRESIDE_SOCKETS_PER_ADDRESS = 2
    host = f"127.0.0.1:{daphne.port}"
    with ExitStack() as stack:

        def open_from(address):
            raw = connect(
                f"ws://{host}/ws/v1/leaderboards/",
                origin=f"http://{host}",
                additional_headers={"X-Forwarded-For": address},
                proxy=None,
            )
            opened = stack.enter_context(closing(OpenedSocket(raw)))
            opened.is_refused = opened.receive().get("code") == "too_many_sockets"
            return opened

        yield open_from
    daphne.settle()


def test_a_network_past_its_sockets_is_told_so_until_it_closes_one(open_from, settings):
    settings.FIRESIDE_TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    first, second, third = (open_from(f"2001:db8::{number}") for number in range(3))
    assert (first.is_refused, second.is_refused, third.close_code()) == (False, False, 4509)
    assert "limit of 2 live connections" in third.frames[0]["message"]
    assert not open_from("2001:db8:0:1::1").is_refused
    first.close()
    assert eventually(lambda: not open_from("2001:db8::4").is_refused)


def test_a_header_from_an_untrusted_peer_wins_no_more_sockets(open_from):
    assert [open_from(f"192.0.2.{n}").is_refused for n in range(3)] == [False, False, True]


@pytest.fixture
def seconds(monkeypatch):
    """The uploads' clock."""
    now = [0]
    monkeypatch.setattr(uploads, "monotonic", lambda: now[0])
    return now


def test_a_slow_phone_has_time_for_an_import_but_a_fast_start_buys_no_stall(seconds):
    with closing(Upload()) as upload:
        for _ in range(5 * 1024**2 // (10 * SLOWEST_BYTES_PER_SECOND)):
            seconds[0] += 10
            assert upload.seconds_left > 0
            upload.add(10 * SLOWEST_BYTES_PER_SECOND)
        upload.add(1024**2)
        for _ in range(PATIENCE_SECONDS + 1):
            seconds[0] += 1
            upload.add(1)
        assert upload.seconds_left < 0


def begin(port, text):
    line = socket.create_connection(("127.0.0.1", port), timeout=20)
    line.sendall(text.encode())
    return line


def answer_on(line):
    with line, closing(HTTPResponse(line)) as response:
        response.begin()
        return response.status, response.read().decode()


HEAD = "POST /length/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n"
made = []


def endless(request):
    made.append(count := [0])

    def parts():
        for count[0] in itertools.count():
            yield b"a" * 65536

    return StreamingHttpResponse(parts())


urlpatterns = [
    path("length/", csrf_exempt(lambda request: HttpResponse(str(len(request.body))))),
    path("endless/", endless),
    path("broken/", lambda request: StreamingHttpResponse(str(1 / n) for n in (1, 0))),
    path("", include("hub.config.urls")),
]
own_pages = pytest.mark.urls(__name__)


def test_headers_and_bodies_that_stall_are_refused_and_let_go(daphne, seconds):
    lines = [begin(daphne.port, text) for text in (HEAD, f"{HEAD}\r\nabc")]
    eventually(lambda: Upload.held_by_all == 3)
    seconds[0] += PATIENCE_SECONDS + 1
    assert [answer_on(line) for line in lines] == [(408, f"{uploads.TOO_SLOW}\n")] * 2
    assert Upload.held_by_all == 0


@own_pages
def test_uploads_share_one_total_which_keeps_no_small_form_out(
    daphne, transactional_db, monkeypatch
):
    monkeypatch.setattr(uploads, "MOST_HELD_BYTES", 100_000)

    def send(length):
        return exchange(daphne.port, "/length/", method="POST", body=b"a" * length)

    with begin(daphne.port, f"{HEAD}\r\n{'a' * 100_000}"):
        eventually(lambda: Upload.held_by_all == 100_000)
        refused = send(SMALL_BYTES + 1)
        assert (refused.status, refused.headers["Retry-After"]) == (503, "60")
        assert send(SMALL_BYTES).text == str(SMALL_BYTES)
    eventually(lambda: Upload.held_by_all == 0)
    assert send(100_000).text == "100000"


@pytest.mark.parametrize(("length", "status"), [(1, 408), (SMALL_BYTES + 1, 503)])
def test_the_handler_keeps_the_same_bounds_for_other_servers(monkeypatch, length, status):
    monkeypatch.setattr(uploads, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(uploads, "MOST_HELD_BYTES", 0)

    async def stall():
        visit = ApplicationCommunicator(PageHandler(), {"type": "http"})
        await visit.send_input({"type": "http.request", "body": b"a" * length, "more_body": True})
        start = await visit.receive_output(20)
        await visit.wait(20)
        return start["status"]

    assert run(stall) == status
    assert Upload.held_by_all == 0


def get(port, address):
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", address, headers={"Connection": "close"})
    return connection.getresponse()


@own_pages
def test_readers_who_stop_hold_no_thread_and_can_go_on(daphne, transactional_db):
    made.clear()
    with ExitStack() as stack:
        readers = [
            stack.enter_context(get(daphne.port, "/endless/")) for _ in range(PAGES_AT_ONCE + 1)
        ]

        def have_all_stopped():
            before = [count[0] for count in made]
            assert max(before) < 1000
            for _ in range(5):  # Pages are served meanwhile.
                assert exchange(daphne.port, "/length/").text == "0"
            return before == [count[0] for count in made]

        eventually(have_all_stopped)
        more = (made[0][0] + 10) * 65536
        assert len(readers[0].read(more)) == more
    daphne.settle()


@own_pages
@pytest.mark.parametrize("address", ["/broken/", "/endless/"])
def test_a_download_that_fails_or_lies_unread_is_cut_off_and_never_seems_whole(
    daphne, transactional_db, monkeypatch, address
):
    monkeypatch.setattr("hub.server.daphne_safety.LONGEST_UNREAD_SECONDS", 0)
    with pytest.raises((IncompleteRead, ConnectionError)), get(daphne.port, address) as response:  # noqa: PT012
        daphne.settle()
        response.read()
