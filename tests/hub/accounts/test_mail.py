"""Mail, from the page that asks for it to a real SMTP server."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client

from hub import clock
from hub.accounts import mail, outbox
from hub.accounts.models import MailKind, OutgoingMail, Player
from hub.accounts.tasks import send_mail
from hub.config import environment
from hub.operations.health import examine
from tests.support.caller import Caller
from tests.support.factories import PASSWORD, browser_of
from tests.support.mail_server import MailServer, make_certificate
from tests.support.services import free_port
from tests.support.threads import at_once
from tests.support.waiting import eventually

ADDRESS = "ada@example.org"
HELD_UP = "cannot send mail just now"


@pytest.fixture(autouse=True)
def runs_to_the_end(monkeypatch):
    monkeypatch.setattr(mail, "RUN_SECONDS", 600)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def serve(settings, monkeypatch, certificate):
    """Starts a mail server, and points EMAIL_URL at it."""
    servers = []

    def serve(start="smtp://", tls=None, is_trusted=True):
        servers.append(server := MailServer(tls, certificate))
        monkeypatch.setenv("EMAIL_URL", f"{start}127.0.0.1:{server.port}")
        if is_trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        settings.FIRESIDE_SENDS_EMAIL = True
        settings.FIRESIDE_PUBLIC_URL = "http://testserver"
        for name, value in environment.email("http://testserver").items():
            setattr(settings, name, value)
        return server

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def ada(db):
    return Player.objects.create_user("ada", ADDRESS, PASSWORD)


def ask_for_reset(email=ADDRESS):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True).text


def troubles():
    return [(x.fault, x.waiting, x.given_up) for x in examine(clock.now()).mail_troubles]


@pytest.mark.parametrize(
    ("scheme", "tls"),
    [("smtp", None), ("smtp+tls", "starttls"), ("smtps", "implicit"), ("smtp+ssl", "implicit")],
)
def test_each_scheme_speaks_its_own_kind_of_tls(serve, ada, scheme, tls):
    server = serve(f"{scheme}://post@example.org:2031%23oak@", tls)
    ask_for_reset()
    assert server.connections == 0
    send_mail()
    assert [letter["To"] for letter in server.letters] == [ADDRESS]
    assert set(server.sign_ins) == {("post@example.org", "2031#oak", bool(tls))}
    assert not OutgoingMail.objects.exists()


@pytest.mark.parametrize(
    ("verb", "reply", "trouble", "told"),
    [
        ("greeting", "554 go away", ("no_connection", 1, 0), "will be tried again"),
        ("AUTH", "535 wrong password", ("sign_in", 1, 0), "could not sign in"),
        ("MAIL", "550 unknown sender", ("refused", 0, 1), "refused the mail"),
        ("RCPT", f"550 no <{ADDRESS}> here", ("address_refused", 0, 1), "Check its spelling"),
        ("RCPT", "450 greylisted", ("put_off", 1, 0), "to be sent later"),
        (".", "554 http://testserver/key is spam", ("refused", 0, 1), "No link was sent"),
        (".", None, ("cut_off", 1, 0), "part of the way through"),
    ],
)
def test_a_failure_is_named_to_the_player_and_the_owner(
    serve, ada, caplog, verb, reply, trouble, told
):
    serve("smtp://post:oak@").replies[verb] = reply
    browser = browser_of(ada)
    browser.post("/accounts/email/", {"email": ADDRESS, "action_send": "", "password": PASSWORD})
    send_mail()
    assert troubles() == [trouble]
    page = browser.get("/accounts/email/").text
    assert told in page
    assert "did not answer" not in page
    owner = browser_of(Player.objects.create_superuser("olive"))
    assert f'fireside_mail_failed{{fault="{trouble[0]}"}} 1' in owner.get("/metrics").text
    for report in (owner.get("/admin/health/").text, caplog.text):
        assert (reply or "unexpectedly closed").split()[-1] in report
        assert ADDRESS not in report
        assert "testserver/key" not in report


@pytest.mark.parametrize(
    ("start", "server", "fault"),
    [
        ("smtps://", {"tls": "implicit", "is_trusted": False}, "tls"),
        ("smtp+tls://", {"tls": "starttls", "is_trusted": False}, "tls"),
        ("smtps://", {"tls": "starttls"}, "tls"),
        ("smtp+tls://post:oak@", {}, "tls"),
        ("smtp://post:%C3%B6ak@", {}, "sign_in"),
    ],
)
def test_a_connection_that_cannot_be_made_as_asked_sends_nothing(serve, ada, start, server, fault):
    server = serve(start, **server)
    ask_for_reset()
    send_mail()
    assert (troubles(), server.letters, server.sign_ins) == ([(fault, 1, 0)], [], [])


def test_a_server_that_hangs_up_after_taking_a_mail_is_not_sent_it_again(serve, ada):
    (server := serve()).replies["QUIT"] = None
    ask_for_reset()
    send_mail()
    assert (len(server.letters), OutgoingMail.objects.count()) == (1, 0)


def test_a_silent_server_is_waited_for_once_and_gets_the_mail_when_it_is_back(
    serve, ada, settings, time
):
    (server := serve()).is_talking.clear()
    usual, settings.EMAIL_TIMEOUT = settings.EMAIL_TIMEOUT, 0.2
    for email in (ADDRESS, ADDRESS, "nobody@example.org"):
        ask_for_reset(email)
    send_mail()
    assert troubles() == [("no_answer", 2, 0)]
    assert eventually(lambda: server.connections) == 1
    server.is_talking.set()
    settings.EMAIL_TIMEOUT = usual
    time.advance(seconds=29)
    send_mail()
    assert server.letters == []
    time.advance(seconds=1)
    send_mail()
    assert (len(server.letters), troubles()) == (1, [])
    assert HELD_UP not in ask_for_reset()


@pytest.mark.parametrize("email", [ADDRESS, "nobody@example.org"])
def test_the_reset_page_owns_up_to_an_outage_whoever_asked(serve, ada, settings, email):
    serve()
    settings.EMAIL_PORT = free_port()
    assert HELD_UP not in ask_for_reset(email)
    send_mail()
    assert HELD_UP in Client().get("/accounts/password/reset/").text
    assert HELD_UP in ask_for_reset(email)


def test_the_reset_page_does_not_show_that_an_address_was_tried(serve, ada):
    serve().replies["RCPT"] = "450 later"
    ask_for_reset()
    send_mail()
    assert troubles() == [("put_off", 1, 0)]
    assert HELD_UP not in ask_for_reset()


def test_a_mail_is_tried_ever_less_often_given_up_after_a_day_and_then_forgotten(serve, ada, time):
    serve().replies["RCPT"] = "450 later"
    ask_for_reset()
    waits = []
    for _ in range(7):
        send_mail()
        due_at = OutgoingMail.objects.get().due_at
        waits.append((due_at - time.now).seconds)
        time.now = due_at
    assert waits == [30, 60, 120, 240, 480, 900, 900]
    time.advance(days=1)
    send_mail()
    assert troubles() == [("put_off", 0, 1)]
    time.advance(days=6)
    send_mail()
    assert not OutgoingMail.objects.exists()


def test_a_long_run_hands_the_rest_to_a_new_one(serve, ada, monkeypatch):
    server, woken = serve(), []
    for kind in (MailKind.ADDED, MailKind.REMOVED):
        outbox.queue(kind, ADDRESS, ada, "other@example.org")
    monkeypatch.setattr(mail, "RUN_SECONDS", -1)
    monkeypatch.setattr(mail, "wake_worker", woken.append)
    send_mail()
    assert (len(server.letters), outbox.waiting().count(), woken) == (1, 1, [send_mail.name])


def test_a_dead_workers_mail_is_taken_up_by_another(serve, ada, time):
    server = serve()
    ask_for_reset()
    assert mail._claim(OutgoingMail.objects.get())
    send_mail()
    assert server.letters == []
    time.now += mail.CLAIM
    send_mail()
    assert len(server.letters) == 1


def test_of_workers_that_reach_for_one_mail_one_gets_it(transactional_db, serve, ada):
    serve()
    outbox.queue(MailKind.RESET, ADDRESS, ada)
    assert sum(at_once(mail._claim, [OutgoingMail.objects.get()] * 4)) == 1


def test_a_silent_server_holds_one_thread_and_no_more(transactional_db, serve, ada, settings):
    (server := serve()).is_talking.clear()
    settings.EMAIL_TIMEOUT = 60
    outbox.queue(MailKind.RESET, ADDRESS, ada)
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(send_mail)
        thread.submit(connections.close_all)
        eventually(lambda: server.connections)
        outbox.queue(MailKind.ADDED, ADDRESS, ada, "other@example.org")
        send_mail()
        assert (first.done(), server.connections) == (False, 1)
        server.is_talking.set()
    assert len(server.letters) == 2


def test_a_real_sites_pages_wait_for_no_mail_and_its_worker_sends_it(new_site, serve):
    (server := serve()).is_talking.clear()
    port = free_port()
    site = new_site(FIRESIDE_PUBLIC_URL=f"http://127.0.0.1:{port}", FIRESIDE_LOG_LEVEL="debug")
    site.port = port
    site.start()
    names = [f"camper{number}" for number in range(6)]
    for name in names:
        account = {"username": name, "password1": PASSWORD, "email": f"{name}@example.org"}
        Caller(site.url).post("/accounts/signup/", **account)
        asked = Caller(site.url).post("/accounts/password/reset/", email=account["email"])
        assert asked.status == 302
    eventually(lambda: server.connections)
    assert (Caller(site.url).get("/").status, server.letters) == (200, [])
    server.is_talking.set()
    # On a busy machine the first try may have timed out by now.
    site.sql("UPDATE accounts_outgoingmail SET due_at = queued_at WHERE tries > 0")
    eventually(lambda: len(server.letters) == 2 * len(names), seconds=90)  # Each also confirms.
    text = (
        next(x for x in server.letters if "password" in x["Subject"])
        .get_body(["plain"])
        .get_content()
    )
    path = re.search(rf"{site.url}(\S+)", text)[1]
    assert Caller(site.url).get(path).status == 302
    assert path.split("/")[-2] not in site.output
