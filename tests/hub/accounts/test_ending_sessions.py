"""A session that has ended has ended on its sockets too."""

from datetime import timedelta

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from hub import clock
from hub.accounts import session_watcher
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.accounts.session_watcher import Credentials
from hub.dailies.actions import begin
from hub.races.actions import seats
from tests.support.factories import EASY, PASSWORD, browser_of, make_account
from tests.support.sockets import Socket

NEW = {"password1": "embers at dawn", "password2": "embers at dawn"}
LEADERBOARDS = "/ws/v1/leaderboards/"


@pytest.fixture
def connect(daphne, transactional_db):
    """Opens a socket with the cookies that a browser holds now, or with a copy of them."""
    opened = []

    def connect(browser, path=LEADERBOARDS):
        cookies = browser if isinstance(browser, dict) else cookies_of(browser)
        opened.append(Socket(daphne.port, path, cookies))
        opened[-1].receive()
        return opened[-1]

    yield connect
    for socket in opened:
        socket.close()
    daphne.settle()


@pytest.fixture
def only_announcements(monkeypatch):
    monkeypatch.setattr(session_watcher, "CHECK_SECONDS", 600)


@pytest.fixture
def no_announcements(monkeypatch):
    monkeypatch.setattr(session_watcher, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(session_watcher.SessionWatcher, "_on_announcement", ignore)


async def ignore(*_):
    pass


def cookies_of(browser):
    return {name: cookie.value for name, cookie in browser.cookies.items() if cookie.value}


def paths_for(player, daily):
    room = seats.create_room(player, "Host", EASY, clock.now())
    table = begin(player, daily, clock.now()).socket_path
    return [table, f"/ws/v1/rooms/{room.code}/", f"/ws/v1/crowd/{daily.pk}/", LEADERBOARDS]


def farewell(socket):
    return socket.close_code(), socket.frames[-1]["code"]


def is_served(socket):
    socket.send("heartbeat")
    return bool(socket.until("heartbeat"))


def sign_out(player, browser):
    browser.post("/accounts/logout/")


def change_password(player, browser):
    browser_of(player).post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})


def reset_password(player, browser):
    key = f"{user_pk_to_url_str(player)}-{default_token_generator.make_token(player)}"
    elsewhere = Client()
    elsewhere.post(elsewhere.get(f"/accounts/password/reset/key/{key}/").url, NEW)


def run_changepassword(player, browser):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("getpass.getpass", lambda prompt: "embers at dawn")
        call_command("changepassword", player.username)


def delete_account(player, browser):
    browser_of(player).post("/accounts/delete/", {"password": PASSWORD})


def expire(player, browser):
    Session.objects.filter(pk=browser.session.session_key).update(expire_date=timezone.now())


def sign_up(player, browser):
    browser.post("/accounts/signup/", {"username": "newcomer", "password1": PASSWORD})


ANNOUNCED = [sign_out, change_password, reset_password, run_changepassword, delete_account]


@pytest.mark.parametrize("end", [*ANNOUNCED, expire, sign_up])
def test_every_kind_of_socket_closes_with_no_announcement_and_nobody_elses(
    no_announcements, connect, daily, end
):
    player = create_guest() if end is sign_up else make_account()
    browser = browser_of(player)
    table, room, *others = [connect(browser, path) for path in paths_for(player, daily)]
    bystanders = [connect(browser_of(each)) for each in (make_account("bo"), create_guest(), None)]
    end(player, browser)
    for socket in (table, *others):
        assert farewell(socket) == (4401, "signed_out")
        assert "Sign in" in socket.frames[-1]["message"]
    # A deleted account's room may show it out first.
    assert room.close_code() in ((4401, 4403, 4404, 1000) if end is delete_account else (4401,))
    assert all(map(is_served, bystanders))


def test_a_deleted_guests_socket_closes(no_announcements, connect):
    socket = connect(browser_of(guest := create_guest()))
    guest.delete()
    assert farewell(socket) == (4401, "signed_out")


@pytest.mark.parametrize("end", ANNOUNCED)
def test_an_announcement_closes_them_without_waiting(only_announcements, connect, ada, end):
    socket = connect(browser := browser_of(ada))
    end(ada, browser)
    assert farewell(socket) == (4401, "signed_out")


def test_the_check_comes_round_twice_within_the_five_seconds_promised():
    assert 2 * session_watcher.CHECK_SECONDS < 5


def test_signing_out_leaves_the_other_devices_playing(only_announcements, connect, ada):
    phone, laptop = browser_of(ada), browser_of(ada)
    on_phone, on_laptop = connect(phone), connect(laptop)
    sign_out(ada, phone)
    assert on_phone.close_code() == 4401
    assert is_served(on_laptop)


def test_the_browser_that_changed_the_password_plays_on_but_not_a_copy_of_its_cookie(
    no_announcements, connect, ada, daily
):
    browser, path = browser_of(ada), begin(ada, daily, clock.now()).socket_path
    table, copied = connect(browser, path), cookies_of(browser)
    browser.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert farewell(table) == (4205, "renewed")
    assert farewell(connect(copied, path)) == (4205, "renewed")  # The new one may be on its way.
    table = connect(browser, path)
    table.send("resume")
    assert table.until("snapshot", lambda snapshot: snapshot["view"])
    renewals = Session.objects.filter(pk__startswith=session_watcher.RENEWED)
    assert renewals.get().expire_date < timezone.now() + timedelta(minutes=1)
    renewals.update(expire_date=timezone.now())
    assert farewell(connect(copied, path)) == (4401, "signed_out")


@pytest.mark.parametrize("end", [change_password, sign_out])
@pytest.mark.parametrize("invite_only", [False, True])
def test_a_device_that_was_asleep_is_told_when_it_connects(
    connect, ada, daily, settings, invite_only, end
):
    settings.FIRESIDE_INVITE_ONLY = invite_only
    browser, (table, room, *public) = browser_of(ada), paths_for(ada, daily)
    browser.get("/accounts/")
    end(ada, browser)
    for path in (table, room):
        assert farewell(connect(browser, path)) == (4401, "signed_out")
    for path in public:
        assert (connect(browser, path).frames[0]["type"] == "error") == invite_only


def test_thousands_of_sockets_are_checked_in_a_few_queries(db, django_assert_num_queries):
    players = Player.objects.bulk_create(Player(username=n, name_key=n) for n in range(2000))
    later = timezone.now() + timedelta(days=1)
    Session.objects.bulk_create(Session(f"key{each.pk}", "", later) for each in players)
    held = [Credentials.of(each, f"key{each.pk}") for each in players]
    with django_assert_num_queries(2):
        assert session_watcher.dismissals(held) == {}
    Session.objects.filter(pk=held[7].session_key).delete()
    assert list(session_watcher.dismissals(held)) == [held[7]]
