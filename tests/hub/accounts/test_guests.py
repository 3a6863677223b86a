import pytest
from django.db import IntegrityError
from django.test import Client

from hub.accounts.guests import COOKIE, cookie_value, create_guest
from hub.accounts.models import Player
from tests.support.factories import browser_of


@pytest.fixture
def start(daily):
    return lambda client, **extra: client.post(daily.get_absolute_url() + "start/", **extra)


def test_looking_at_pages_makes_no_guest(client, daily):
    for path in ("/", daily.latest_url, "/leaderboards/", "/accounts/signup/"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()


def test_the_first_start_makes_a_guest_whose_cookie_is_renewed_by_each_visit(client, start):
    start(client)
    start(client)
    assert Player.objects.get().is_guest
    cookie = client.get("/").cookies[COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 24 * 3600, True)


def test_a_cookie_that_is_unsigned_or_names_an_account_is_ignored_and_left_alone(client, ada):
    for value in (create_guest().username, cookie_value(ada), "é:junk"):
        client.cookies[COOKIE] = value
        assert COOKIE not in client.get("/").cookies
        assert client.get("/accounts/data/").status_code == 404


def test_new_guests_are_limited_by_address_and_the_limit_is_named(settings, start, time):
    settings.FIRESIDE_GUESTS_PER_HOUR = 1
    known = Client()
    assert start(known).status_code == 200
    refusal = start(Client(), HTTP_X_FORWARDED_FOR="203.0.113.9")
    assert refusal.status_code == 429
    assert "1 new guest an hour" in refusal.json()["error"]
    assert start(known).status_code == 200
    assert start(Client(), REMOTE_ADDR="127.0.0.2").status_code == 200
    time.advance(hours=1)
    assert start(Client()).status_code == 200


def test_the_database_refuses_to_make_a_guest_staff(db):
    create_guest()
    with pytest.raises(IntegrityError):
        Player.objects.update(is_staff=True)


def test_a_guest_is_not_signed_in(db):
    assert browser_of(create_guest()).get("/accounts/password/change/").status_code == 302


def test_a_mangled_session_cookie_is_ignored(client, db):
    assert client.get("/", HTTP_COOKIE='sessionid="aaaaaaaaaa\\000"').status_code == 200
