"""Each limit that two processes could overrun between them, with both asked at once."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.guards.wire import exchange
from tests.support.clocks import TODAY
from tests.support.factories import EASY, PASSWORD
from tests.support.quick import QuickCluster
from tests.support.sockets import Socket

pytestmark = pytest.mark.stack("cluster")

HOURLY = 11  # Over the ten wrong passwords that a network may give for one name.
START = f"/campfires/daily/easy/{TODAY}/start/"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    names = ["GUESTS", "ROOMS", "BOARDS", "SIGNUPS", "FAILED_SIGNINS"]
    limits = {f"FIRESIDE_{name}_PER_HOUR": str(HOURLY) for name in names}
    folder = tmp_path_factory.mktemp("cluster")
    with QuickCluster(folder, workers=0, games="campfires", **limits) as cluster:
        yield cluster


def port(cluster, number):
    return cluster.web_ports[f"web.{number % 2 + 1}"]


def post(cluster, number, path, network, cookies=None, **form):
    """Ask one process or the other, as the proxy would for someone on `network`."""
    forwarded = {"X-Forwarded-For": f"2001:db8:{network:x}::1"}
    request = {"body": urlencode(form).encode(), "headers": forwarded, "cookies": cookies or {}}
    response = exchange(port(cluster, number), path, method="POST", **request)
    assert response.status < 500, cluster.output
    return response


def cookies_of(response):
    jar = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))
    return {name: cookie.value for name, cookie in jar.items()}


def rush(times, ask):
    with ThreadPoolExecutor(12) as threads:
        return list(threads.map(ask, range(times)))


def count(responses, words):
    return sum(words in response.text for response in responses)


def test_a_room_seats_100_racers_and_200_spectators(cluster):
    room = post(cluster, 0, "/races/new/", 0x1000, track=EASY).headers["Location"]
    # Copies of the host fill all but four racers' seats and five spectators'.
    copy = """SELECT (jsonb_populate_record(t, jsonb_build_object({}))).*
        FROM {} t, generate_series(1001, 1290) n"""
    player = copy.format("'id', n, 'username', n, 'name_key', n", "accounts_player")
    seat = copy.format("'id', n, 'player_id', n, 'name', n, 'is_watching', n > 1095", "races_seat")
    cluster.sql(f"INSERT INTO accounts_player {player} ORDER BY t.id, n LIMIT 290")
    cluster.sql(f"INSERT INTO races_seat {seat} ORDER BY t.id DESC, n LIMIT 290")
    responses = rush(21, lambda n: post(cluster, n, f"{room}join/", 0x1001 + n))
    seats = "SELECT is_watching, count(*) FROM races_seat JOIN races_room r ON r.id = room_id"
    seated = cluster.sql(f"{seats} WHERE code = %s GROUP BY 1", [room.split("/")[2]])
    assert dict(seated) == {False: 100, True: 200}
    assert count(responses, "It seats 100 racers and 200 spectators") == 12


def test_an_attempt_takes_10000_moves_and_keeps_them(cluster):
    started = post(cluster, 0, START, 1)
    ticket, cookies = json.loads(started.text), cookies_of(started)
    cluster.sql(
        """INSERT INTO attempts_logentry (attempt_id, position, kind, body, elapsed_ms, progress)
        SELECT %s, n, 'move', (ARRAY['ash 1', 'wipe 1'])[n %% 2 + 1], 0, 0
        FROM generate_series(0, 9997) n""",
        [ticket["id"]],
    )
    played = "UPDATE attempts_attempt SET log_length = 9998, last_move = 9998 WHERE id = %s"
    cluster.sql(played, [ticket["id"]])
    replies = []
    for number in (9999, 10_000, 10_001, 10_001):
        socket = Socket(port(cluster, len(replies)), ticket["socket"], cookies)
        assert socket.receive()["acked"] == number - 1
        socket.ask("resume")
        replies.append(socket.ask("move", n=number, move=f"ash {number % 10}"))
        socket.close()
    assert [reply.get("code", "ack") for reply in replies] == ["ack", "ack", *["move_limit"] * 2]
    assert "at most 10000 moves" in replies[-1]["message"]


def test_a_name_gets_ten_wrong_passwords_from_a_network_and_fifty_from_all(cluster):
    def guess(number, network):
        return post(cluster, number, "/accounts/login/", network, login="ada", password="wrong")

    from_one = rush(13, lambda n: guess(n, 0x100))
    assert count(from_one, "limit of 10 wrong passwords in five minutes") == 3
    from_others = rush(43, lambda n: guess(n, 0x101 + n))
    assert count(from_others, "limit of 50 wrong passwords in five minutes") == 3


def test_the_hourly_limits_hold_with_redis_flushed_and_then_gone(cluster):
    guest = cookies_of(post(cluster, 0, START, 2))
    cluster.sql(  # With no worker there is no pool, so one Daily's board is lent to free play.
        """UPDATE puzzles_puzzle SET use = 'free' WHERE id =
        (SELECT puzzle_id FROM dailies_daily WHERE track = 'campfires/hard' LIMIT 1)"""
    )
    asks = {
        "new guests": lambda n: post(cluster, n, START, 3),
        "new rooms": lambda n: post(cluster, n, "/races/new/", 3, guest, track=EASY),
        "free-play boards": lambda n: post(cluster, n, "/campfires/start/?level=hard", 3, guest),
        "sign-ups": lambda n: post(
            cluster, n, "/accounts/signup/", 3, username=f"camper{n}", password1=PASSWORD
        ),
        "wrong passwords": lambda n: post(
            cluster, n, "/accounts/login/", 3, login=f"nobody{n}", password="wrong"
        ),
    }
    refusals = Counter()
    for things, ask in asks.items():
        refusals[things] += count(rush(HOURLY + 3, ask), f"limit of {HOURLY} {things}")
    for outage in (lambda: cluster.redis("FLUSHALL"), cluster["redis"].kill):
        outage()
        for things, ask in asks.items():
            refusals[things] += count([ask(20), ask(21)], f"limit of {HOURLY} {things}")
    assert refusals == dict.fromkeys(asks, 3 + 2 + 2)
    cluster["redis"].start()
