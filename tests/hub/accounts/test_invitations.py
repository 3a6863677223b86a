from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from websockets.exceptions import InvalidStatus

from hub.accounts.adapter import AccountAdapter
from hub.accounts.guests import create_guest
from hub.accounts.models import Invitation, Player
from tests.support.factories import PASSWORD, browser_of


@pytest.fixture(autouse=True)
def invite_only(settings, db):
    settings.FIRESIDE_INVITE_ONLY = True
    settings.FIRESIDE_PUBLIC_URL = "http://testserver"


def invite(**options):
    call_command("invite", stdout=(printed := StringIO()), **options)
    return printed.getvalue().strip()


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def test_outsiders_and_old_guests_get_only_the_sign_in_page(daily, ada, client):
    for outsider in (client, browser_of(create_guest())):
        for path in ("/", daily.latest_url, "/leaderboards/", "/races/", "/players/ada/"):
            assert outsider.get(path).url.startswith("/accounts/login/")
        assert outsider.post(daily.get_absolute_url() + "start/").status_code == 302
    for path in ("/accounts/login/", "/accounts/password/reset/", "/translations.js"):
        assert client.get(path).status_code == 200
    assert client.get("/healthz").json()["problems"]
    assert browser_of(ada).get("/").status_code == 200


def test_outsiders_get_no_socket(open_socket, ada):
    for outsider in (None, create_guest()):
        with pytest.raises(InvalidStatus):
            open_socket("/ws/v1/leaderboards/", outsider)
    assert open_socket("/ws/v1/leaderboards/", ada).receive()["type"] == "changed"


def test_an_invitation_admits_as_many_as_it_says(client):
    assert "by invitation" in sign_up(client, "gatecrasher").text
    link, visitors = invite(uses=2), [Client() for _ in range(3)]
    for visitor in visitors:
        assert visitor.get(link).url == "/accounts/signup/"
    assert "Use letters, digits" in sign_up(visitors[0], "not valid").text
    assert [sign_up(x, f"p{n}").status_code for n, x in enumerate(visitors)] == [302, 302, 200]
    assert Player.objects.count() == 2


def test_an_invitation_expires(client, time):
    link = invite(days=1)
    time.advance(days=1)
    assert client.get(link).status_code == 404


def test_the_command_refuses_nonsense():
    with pytest.raises(CommandError, match="--uses"):
        invite(uses=0)


def test_a_sign_up_that_loses_the_race_for_its_name_spends_no_invitation(client, ada, monkeypatch):
    client.get(invite())
    with monkeypatch.context() as patch:
        patch.setattr(AccountAdapter, "clean_username", lambda self, name, shallow=False: name)
        assert "just taken that name" in sign_up(client, "Ada").text
    assert Invitation.objects.get().uses_left == 1
    assert sign_up(client, "bo").status_code == 302
    assert Invitation.objects.get().uses_left == 0


def test_a_sign_up_that_loses_the_race_for_its_invitation_makes_no_account(client, monkeypatch):
    client.get(invite())
    Invitation.objects.update(uses_left=0)
    monkeypatch.setattr(AccountAdapter, "is_open_for_signup", lambda self, request: True)
    assert "by invitation" in sign_up(client, "bo").text
    assert not Player.objects.exists()
