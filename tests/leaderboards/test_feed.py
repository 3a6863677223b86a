"""What an open leaderboard page is sent."""

import html
import re

import pytest

from hub.accounts.guests import create_guest
from hub.dailies.calendar import DAY
from leaderboards import feed
from leaderboards.circles import actions
from leaderboards.queries import tables
from leaderboards.queries.boards import find_board
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_account

BOARD = f"/leaderboards/{EASY}/{TODAY}/"


@pytest.fixture
def open_page(open_socket, monkeypatch):
    monkeypatch.setattr(feed.feed._updating, "_rest_seconds", 0.05)
    monkeypatch.setattr(tables, "PAGE_SIZE", 2)

    def open_page(path, player):
        address = re.search(r'data-socket="(.*?)"', browser_of(player).get(path).text)[1]
        return open_socket(html.unescape(address), player)

    return open_page


def easy(socket, test=lambda message: True):
    return socket.until("table", lambda message: EASY in message["board"] and test(message))


def names(text):
    return re.findall("<bdi>(.*?)</bdi>", text)


def rank(message):
    return re.search(r'class="rank.*?>(.*?)<', message["own"]["html"])[1]


def test_readers_share_the_rows_and_each_is_sent_their_own_alone(open_page, played, ada):
    first, _ = (played(make_account(f"p{n}"), 0, 10 + n).player for n in range(2))
    guest = played(create_guest(), 0, 50).player
    played(ada, 0, 40)
    sockets = [open_page(BOARD, player) for player in (first, ada, guest, None)]
    leader, hers, guests, strangers = (easy(socket) for socket in sockets)
    assert [rank(each) for each in (leader, hers, guests)] == ["1", "3", "(4)"]
    assert (hers["own"]["page"], leader["own"]["page"], strangers["own"]) == (2, None, None)
    assert hers["html"] == leader["html"]
    for each in (hers, guests, strangers):
        assert names(each["html"]) == ["p0", "p1"]
        assert "Guest" not in each["html"]
        assert 'class="own"' not in each["html"]
    assert ["/replays/" in each["html"] for each in (hers, strangers)] == [True, False]
    assert ["Sign up" in each["html"] for each in (guests, hers)] == [True, False]

    played(make_account("middling"), 0, 30)
    moved = easy(sockets[1])
    assert (rank(moved), "html" in moved) == ("4", False)
    played(make_account("quick"), 0, 5)
    assert names(easy(sockets[3])["html"]) == ["quick", "p0"]


def test_a_finish_has_its_table_read_once_and_other_tracks_left_alone(
    open_page, played, monkeypatch
):
    sockets = [open_page("/leaderboards/", make_account(f"p{n}")) for n in range(3)]
    for socket in sockets:
        assert len({socket.until("table")["board"] for _ in range(5)}) == 5
    read, reads = feed.read, []
    monkeypatch.setattr(feed, "read", lambda *given: reads.append(given[0].track) or read(*given))
    played(make_account("ada"), 0, 10)
    assert [names(easy(socket)["html"]) for socket in sockets] == [["ada"]] * 3
    assert reads == [EASY]


def test_a_circles_tables_are_sent_only_to_those_who_are_in_it_now(open_page, played, ada):
    circle, bo = actions.create(ada, "Office"), make_account("bo")
    actions.join(circle, bo)
    played(make_account("outsider"), 0, 5)
    hers, his = (open_page(circle.get_absolute_url(), player) for player in (ada, bo))
    assert names(easy(hers)["html"]) == names(easy(his)["html"]) == []
    actions.leave(circle, bo)
    played(ada, 0, 10)
    assert names(easy(hers)["html"]) == ["ada"]
    assert his.until("error")["code"] == "not_found"
    assert "0:10" in str(hers.frames)
    assert "0:10" not in str(his.frames)


def test_yesterdays_page_is_told_to_load_again(open_page, time):
    socket = open_page("/leaderboards/", None)
    easy(socket)
    time.now += DAY
    feed.pubsub.publish_from_thread(feed.TOPIC, None)
    assert socket.until("changed")


def test_a_socket_that_names_no_board_is_only_told_of_changes(open_page, open_socket, played, ada):
    socket = open_socket("/ws/v1/leaderboards/", None)
    assert socket.receive() == {"type": "changed"}
    played(ada, 0, 10)
    assert socket.receive() == {"type": "changed"}


@pytest.mark.parametrize(
    "query",
    [
        "board=x",
        f"day={TODAY}&layout=page&board=campfires/easy/2099-01-01",
        f"day={TODAY}&layout=page&board=%00/",
        f"day={TODAY}&layout=circle&circle=%00&board={EASY}/all-time",
        f"day={TODAY}&layout=circle&circle=unknown&board={EASY}/all-time",
        f"day={TODAY}&layout=top" + f"&board={EASY}/all-time" * 50,
    ],
    ids=range(6),
)
def test_an_address_that_no_page_has_is_refused(open_page, open_socket, query):
    assert open_socket(f"/ws/v1/leaderboards/?{query}", None).until("error")["code"] == "not_found"


def test_many_readers_of_a_short_board_get_the_same_places_from_its_keys(played, monkeypatch):
    monkeypatch.setattr(tables, "PAGE_SIZE", 2)
    times = enumerate([10, 20, 20, 20, 30, 20])
    viewers = [played(make_account(f"p{n}"), 0, seconds).player_id for n, seconds in times]
    viewers.append(played(create_guest(), 0, 25).player_id)
    board = find_board(EASY, str(TODAY), NOON)
    counted = [tables.page_of(board, viewers, page) for page in (1, 2, 3)]
    monkeypatch.setattr(tables, "FEW_VIEWERS", 0)
    assert [tables.page_of(board, viewers, page) for page in (1, 2, 3)] == counted
    assert [counted[0].own[each].rank for each in viewers] == [1, 2, 2, 2, 6, 2, 6]
