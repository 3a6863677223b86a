import re
from functools import partial

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.starting import begin
from leaderboards.models import Score
from leaderboards.rankings import table_of
from tests.support.factories import PASSWORD, browser_of, make_account, play_through, solve
from tests.support.services import free_port


def signs_in(name, password):
    return (
        Client().post("/accounts/login/", {"login": name, "password": password}).status_code == 302
    )


@pytest.mark.parametrize(
    ("name", "kept"), [("Ada", "Ada"), ("Lovelace", "Lovelace"), ("BO", "ada")]
)
def test_a_name_can_be_changed_but_not_to_anothers(ada, name, kept):
    make_account("bo")
    browser_of(ada).post("/accounts/", {"username": name})
    ada.refresh_from_db()
    assert (ada.username, ada.name_key) == (kept, kept.lower())
    assert signs_in(kept.upper(), PASSWORD)


def test_a_name_signs_in_whatever_its_case(db):
    make_account("Éowyn")
    assert signs_in("éOWYN", PASSWORD)


def test_a_password_can_be_changed_and_signing_out_signs_out(ada):
    client, new = browser_of(ada), "embers at dawn"
    change = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post("/accounts/password/change/", change)
    assert (signs_in("ada", new), signs_in("ada", PASSWORD)) == (True, False)
    client.post("/accounts/logout/")
    assert client.get("/accounts/").status_code == 302


def test_new_passwords_that_differ_are_refused_in_the_sites_own_words(ada):
    change = {"oldpassword": PASSWORD, "password1": "embers at dawn", "password2": "embers at dusk"}
    send = partial(browser_of(ada).post, "/accounts/password/change/")
    assert "The two passwords differ." in send(change).text
    assert "The two passwords differ." not in send(change | {"password2": ""}).text
    assert signs_in("ada", PASSWORD)


def test_where_mail_is_set_up_a_link_resets_the_password(client, db, settings):
    settings.FIRESIDE_SENDS_EMAIL = True
    account = {"username": "bo", "password1": PASSWORD, "email": "bo@example.org"}
    Client().post("/accounts/signup/", account)
    for address in ("stranger@example.org", "bo@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    (letter,) = mail.outbox
    form = client.get(re.search(r"http://\S+", letter.body)[0]).url
    client.post(form, {"password1": "embers at dawn", "password2": "embers at dawn"})
    assert signs_in("bo", "embers at dawn")


def test_a_mail_server_that_is_down_is_named(client, ada, settings):
    Player.objects.update(email="ada@example.org")
    settings.FIRESIDE_SENDS_EMAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    page = client.post("/accounts/password/reset/", {"email": "ada@example.org"}, follow=True)
    assert "mail server did not answer" in page.text


def test_a_site_without_mail_never_claims_to_have_sent_any(ada):
    form = {"email": "ada@example.org", "action_add": ""}
    page = browser_of(ada).post("/accounts/email/", form, follow=True).text
    assert "ada@example.org" in page
    assert "on its way" not in page
    assert "Send a link" not in page


def test_the_owner_can_set_a_password(ada, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "embers at dawn")
    call_command("changepassword", "ADA")
    assert signs_in("ada", "embers at dawn")


def test_the_download_holds_the_players_own_play_and_no_secret(ada, daily, time):
    solve(make_account("bo"), daily)
    play_through(begin(ada, daily, time.now), ["ash 3"], ms=1500)
    response = browser_of(ada).get("/accounts/data/")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert set(data) == {
        "reports",
        "puzzles_previewed",
        "board_files",
        "format",
        "account",
        "attempts",
        "rooms",
        "races",
        "streaks",
        "badges",
        "excused_days",
        "flags",
        "circles",
    }
    (attempt,) = data["attempts"]
    assert (attempt["daily"], attempt["moves"]) == (
        "2031-03-14",
        [{"elapsed_ms": 1500, "move": "ash 3"}],
    )
    for secret in (ada.password, daily.puzzle.spec["rows"][0], '"bo"'):
        assert secret not in response.text


def test_deleting_takes_the_password_and_closes_up_the_ranks(ada, daily):
    solve(ada, daily, 1000)
    bo = solve(make_account("bo"), daily, 2000).player
    client = browser_of(ada)
    assert "not your password" in client.post("/accounts/delete/", {"password": "no"}).text
    assert client.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    assert list(Player.objects.all()) == [Attempt.objects.get().player] == [bo]
    assert [row.rank for row in table_of(Score.objects.all(), None).rows] == [1]
    assert make_account("Ada")
