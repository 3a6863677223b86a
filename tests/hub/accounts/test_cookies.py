import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.test import Client, override_settings

from hub.accounts import guests
from hub.accounts.cookies import cookie_name
from hub.dailies.actions import begin
from tests.support.downloads import download
from tests.support.factories import PASSWORD, browser_of
from tests.support.sockets import Socket

SESSION = settings.SESSION_COOKIE_NAME
ANOTHER_SECRET = "another site's secret, which is just as long as this one's"


def holding(**cookies):
    browser = Client()
    browser.cookies.load(cookies)
    return browser


def released_cookie(player):
    """As Fireside 0.1.0 set it."""
    if player.is_guest:
        return {"fireside_guest": signing.Signer(salt="fireside_guest").sign(player.username)}
    return {"sessionid": browser_of(player).cookies[SESSION].value}


def play_sign_in_and_out(browser, daily):
    """Return the names of all the cookies that this sets or deletes."""
    replies = [
        browser.get("/"),
        browser.post(daily.get_absolute_url() + "start/"),
        browser.post("/accounts/login/", {"login": "ada", "password": PASSWORD}),
        browser.get("/"),
        browser.post("/accounts/logout/"),
    ]
    return {name for reply in replies for name in reply.cookies}


@pytest.fixture(params=["account", "guest"])
def player(request, ada):
    return ada if request.param == "account" else guests.create_guest()


def test_a_name_depends_on_the_secret_alone():
    # Were this to change, an upgrade would sign everyone out.
    assert cookie_name("session", ANOTHER_SECRET) == "fireside_session_624b22618d"
    assert cookie_name("session") == SESSION != cookie_name("session", ANOTHER_SECRET)


def test_only_the_sites_own_cookies_are_touched_and_another_secret_loses_nothing(ada, daily):
    with override_settings(SECRET_KEY=ANOTHER_SECRET):
        others = released_cookie(ada) | released_cookie(guests.create_guest())
    touched = play_sign_in_and_out(holding(**others, messages="another's"), daily)
    assert {name for name in touched if not name.endswith(cookie_name("")[-11:])} == {"csrftoken"}
    assert Session.objects.filter(pk=others["sessionid"]).exists()


def test_a_released_cookie_is_honoured_and_given_the_sites_own_name(player):
    old = released_cookie(player)
    browser = holding(**old)
    assert old.keys().isdisjoint(browser.get("/").cookies)
    del browser.cookies[next(iter(old))]
    data = download(browser)
    assert data["account"]["username"] == (None if player.is_guest else "ada")


def test_a_released_cookie_opens_a_socket(daphne, open_socket, player, daily, time):
    table = Socket(daphne.port, begin(player, daily, time.now).socket_path, released_cookie(player))
    assert table.receive()["type"] == "snapshot"
    table.close()


def test_signing_out_ends_the_released_cookies_session_too(ada):
    old = released_cookie(ada)
    browser = holding(**old)
    browser.get("/")
    assert browser.post("/accounts/logout/").cookies[SESSION]["max-age"] == 0
    assert holding(**old).get("/accounts/").status_code == 302


def test_a_start_on_the_wrong_database_changes_no_cookie(daily):
    elsewhere = guests.create_guest()
    cookies = {SESSION: "a" * 32, guests.COOKIE: guests.cookie_value(elsewhere)}
    elsewhere.delete()
    browser = holding(**cookies)
    browser.get("/")
    assert browser.post(daily.get_absolute_url() + "start/").status_code == 200
    assert {name: browser.cookies[name].value for name in cookies} == cookies
