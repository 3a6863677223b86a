"""How passwords are hashed: by what, on which threads, and what becomes of old hashes."""

import asyncio
import threading
from collections import Counter

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.http import HttpResponse
from django.test import Client

from hub.accounts import passwords
from hub.accounts.hashers import Argon2idHasher, PBKDF2Hasher
from hub.accounts.models import Player
from hub.accounts.session_watcher import Credentials, dismissals
from hub.config import settings as production
from hub.server import pages as pages_module
from hub.server.pages import PASSWORDS_AT_ONCE, PageHandler
from tests.hub.server.test_page_queue import ask, body_of, run
from tests.support.factories import PASSWORD, browser_of, make_account
from tests.support.waiting import eventually


@pytest.fixture
def hashes(settings, monkeypatch, transactional_db):
    """The site's own hashers, made cheap. Counts the hashes that each has made or checked."""
    settings.PASSWORD_HASHERS = production.PASSWORD_HASHERS
    monkeypatch.setattr(PBKDF2Hasher, "iterations", 1)
    monkeypatch.setattr(Argon2idHasher, "memory_cost", 8)
    counted = Counter()

    def count(hasher, name):
        real = getattr(hasher, name)

        def counting(self, *arguments):
            assert not connection.in_atomic_block
            counted[self.algorithm] += 1
            return real(self, *arguments)

        monkeypatch.setattr(hasher, name, counting)

    count(PBKDF2Hasher, "encode")  # It checks by encoding.
    count(Argon2idHasher, "encode")
    count(Argon2idHasher, "verify")
    return counted


def make_old_account(name, email=""):
    stored = make_password(PASSWORD, hasher="pbkdf2_sha256")
    return Player.objects.create(username=name, password=stored, email=email)


def signs_in(login, password=PASSWORD):
    form = {"login": login, "password": password}
    return Client().post("/accounts/login/", form).status_code == 302


def test_a_new_password_is_stored_at_the_parameters_that_owasp_gives(db, client, settings):
    settings.PASSWORD_HASHERS = production.PASSWORD_HASHERS
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD})
    assert Player.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_signing_in_upgrades_a_hash_and_only_a_new_password_ends_other_sessions(hashes):
    ada = make_old_account("ada")
    phone = browser_of(ada)
    socket = Credentials.of(ada, phone.session.session_key)
    assert signs_in("ada")
    ada.refresh_from_db()
    assert ada.password.startswith("argon2$")
    assert signs_in("ada")
    assert phone.get("/accounts/").status_code == 200
    assert not dismissals([socket])

    ada.set_password(PASSWORD)
    ada.save(update_fields=["password"])
    assert dismissals([socket])
    assert phone.get("/accounts/").status_code == 302


def test_an_upgrade_does_not_undo_a_change_of_password_made_meanwhile(hashes):
    stale, ada = make_old_account("ada"), Player.objects.get()
    ada.set_password("another one altogether")
    ada.save()
    passwords.upgrade_hash(stale, PASSWORD)
    ada.refresh_from_db()
    assert ada.check_password("another one altogether")
    assert stale.get_session_auth_hash() != ada.get_session_auth_hash()


@pytest.mark.parametrize(
    ("logins", "each"),
    [(["old", "new", "nobody"], 1), (["old@a.test", "new@a.test", "nobody@a.test"], 4)],
)
def test_a_wrong_password_costs_the_same_whoever_has_the_name(hashes, logins, each):
    make_old_account("old", "old@a.test")
    Player.objects.create_user("new", "new@a.test", PASSWORD)
    for login in logins:
        hashes.clear()
        assert not signs_in(login, "wrong")
        assert hashes == {"argon2": each, "pbkdf2_sha256": each}


def test_no_old_hash_is_paid_for_by_a_right_password_or_on_a_site_with_none(hashes):
    make_account("ada")
    hashes.clear()
    assert not signs_in("ada", "wrong")
    make_old_account("old")
    assert signs_in("ada")
    assert hashes == {"argon2": 2, "pbkdf2_sha256": 1}  # That one made the old account.


class SlowPasswords(PageHandler):
    def __init__(self):
        super().__init__()
        self.may_answer, self.begun = threading.Event(), []

    def get_response(self, request):
        if request.method == "POST":
            self.begun.append(request)
            self.may_answer.wait(20)
        return HttpResponse(request.method)


def test_pages_do_not_wait_for_passwords_and_one_too_many_is_refused(transactional_db, monkeypatch):
    monkeypatch.setattr(pages_module, "MOST_PASSWORDS_WAITING", 5)
    pages = SlowPasswords()

    async def sign_in(count):
        return [await ask(pages, "/accounts/login/", "POST") for _ in range(count)]

    async def rush():
        taken = await sign_in(PASSWORDS_AT_ONCE)
        await asyncio.to_thread(eventually, lambda: len(pages.begun) == PASSWORDS_AT_ONCE)
        *waiting, one_too_many = await sign_in(6)
        assert "limit of 5 passwords" in await body_of(one_too_many)
        assert await body_of(await ask(pages, "/accounts/login/")) == "GET"
        assert len(pages.begun) == PASSWORDS_AT_ONCE
        pages.may_answer.set()
        return {await body_of(each) for each in taken + waiting}

    assert run(rush) == {"POST"}
