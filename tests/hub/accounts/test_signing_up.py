import pytest
from django.test import Client

from hub.accounts.adapter import AccountAdapter
from hub.accounts.models import Player
from tests.support.factories import PASSWORD, browser_of, make_account


def sign_up(username="bo", password=PASSWORD, **more):
    return Client().post("/accounts/signup/", {"username": username, "password1": password, **more})


@pytest.mark.parametrize("email", ["", "bo@example.org"])
def test_a_name_and_a_password_are_enough(db, email):
    assert sign_up(email=email).url == "/"
    assert Player.objects.get().email == email


@pytest.mark.parametrize("name", ["Éowyn", "éOWYN", "E\u0301owyn", "Éｏｗｙｎ"])
def test_a_name_is_taken_however_it_is_cased_or_composed(db, name):
    make_account("Éowyn")
    assert "has that name already" in sign_up(name).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"username": "<b>bo</b>"}, "Use letters, digits"),
        ({"username": "guest:1"}, "Use letters, digits"),
        ({"username": "b" * 25}, "at most 24"),
        ({"username": "\u3316" * 5}, "at most 24"),
        ({"username": "bo\u3164"}, "invisible"),
        ({"username": "GUEST"}, "has that name already"),
        ({"username": ".."}, "more than dots"),
        ({"username": "b\x00"}, "Null characters"),
        ({"password": "short"}, "too short"),
        ({"password": "password"}, "too common"),
        ({"email": "bo"}, "look like an email"),
    ],
)
def test_a_bad_field_is_named(db, form, cause):
    assert cause in sign_up(**form).text
    assert not Player.objects.exists()


def test_losing_a_race_for_a_name_is_an_error_on_the_form(transactional_db, ada, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, shallow=False: name)
    assert "just taken that name" in sign_up("Ada").text


def test_a_forgotten_password_is_referred_to_the_owner(client, db):
    assert "fireside changepassword" in client.get("/accounts/password/reset/").text


@pytest.mark.parametrize("page", ["logout", "password/change", "email", "reauthenticate"])
def test_account_pages_are_in_the_sites_own_frame(ada, page):
    assert 'class="masthead' in browser_of(ada).get(f"/accounts/{page}/").text
