"""Delivery: once, in time, and never to the site's own network."""

import socket
import ssl
import subprocess
from datetime import timedelta
from ipaddress import ip_address

import pytest
from django.utils import timezone
from django.utils.http import http_date
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from hub import clock
from leaderboards.webhooks import actions, sending, transport
from leaderboards.webhooks.events import queue_news
from leaderboards.webhooks.models import Delivery, Webhook
from leaderboards.webhooks.tasks import clear_deliveries, deliver
from tests.support.clocks import NOON
from tests.support.threads import at_once
from tests.support.webhook_server import WebhookServer


def queued(webhook):
    """A test, which lasts as long as news does."""
    actions.send_test(webhook, clock.now())
    webhook.deliveries.update(expires_at=clock.now() + timedelta(days=1))


def outcome():
    deliver()
    return Delivery.objects.values_list("state", "fault").last()


def test_signed_json_passes_the_standards_own_verifier(hook, service, time):
    time.now = timezone.now()
    queued(webhook := hook())
    assert outcome() == ("sent", "")
    (request,) = service.received
    assert Verifier(webhook.signing_secret).verify(request.body, request.headers)["type"] == "test"
    with pytest.raises(WebhookVerificationError):
        Verifier(webhook.signing_secret).verify(request.body + b" ", request.headers)


def test_workers_that_run_at_once_send_it_once(transactional_db, hook, service, monkeypatch):
    class NoLock:  # As between processes.
        acquire = release = lambda *_, **__: True

    monkeypatch.setattr(sending, "_sending", NoLock())
    queued(hook("slack"))
    at_once(lambda _: deliver(), range(4))
    deliver()
    assert len(service.received) == 1


def test_a_failure_is_tried_again_ever_later_with_one_id_and_then_given_up(hook, service, time):
    service.answers = [(503, {})] * 10
    queued(hook())
    waits = []
    while outcome() == ("waiting", "busy"):
        waits.append((Delivery.objects.get().due_at - time.now).total_seconds() / 60)
        deliver()
        time.advance(minutes=waits[-1])
    assert waits == [0.5, 2, 10, 30, 120, 360]
    assert (outcome(), len(service.received)) == (("failed", "busy"), 7)
    assert len({each.headers["webhook-id"] for each in service.received}) == 1


@pytest.mark.parametrize("retry_after", ["600", "600.0", http_date(NOON.timestamp() + 600)])
def test_retry_after_holds_back_everything_for_that_webhook(hook, service, time, retry_after):
    service.answers = [(429, {"Retry-After": retry_after})]
    queued(webhook := hook("discord"))
    queued(webhook)
    counts = []
    for seconds in (0, 599, 1, 1):
        time.advance(seconds=seconds)
        deliver()
        counts.append(len(service.received))
    assert counts == [1, 1, 2, 3]


@pytest.mark.parametrize("retry_after", ["soon", "nan", "-5", "1e400", "9" * 30])
def test_a_senseless_retry_after_does_no_harm(hook, service, time, retry_after):
    service.answers = [(429, {"Retry-After": retry_after})]
    queued(hook())
    assert outcome() == ("waiting", "busy")
    time.advance(seconds=30)
    assert outcome() == ("sent", "")


@pytest.mark.parametrize(
    ("kind", "end", "sends"), [("slack", "unconfirmed", 1), ("json", "sent", 2)]
)
@pytest.mark.parametrize("mishap", ["no answer", "dead worker"])
def test_what_may_have_arrived_is_repeated_only_where_a_repeat_can_be_told(
    hook, service, time, monkeypatch, mishap, kind, end, sends
):
    queued(hook(kind))
    with monkeypatch.context() as patch:
        if mishap == "no answer":
            patch.setattr(transport, "ANSWER_SECONDS", 0.5)
            service.answers = [("slowly", {})]
            deliver()
        else:
            patch.setattr(sending, "_record", lambda *_: None)
            deliver()
    for _ in range(2):
        time.advance(minutes=5)
        deliver()
    assert (outcome()[0], len(service.received)) == (end, sends)


def test_a_webhook_that_is_gone_is_left_alone_until_a_test_gets_through(hook, service, time):
    service.answers = [(404, {})]
    queued(webhook := hook("discord"))
    assert outcome() == ("failed", "gone")
    time.advance(days=1)
    queue_news(time.now)
    assert Delivery.objects.count() == 1
    queued(webhook)
    assert (outcome(), Webhook.objects.get().is_gone) == (("sent", ""), False)


def test_a_redirect_is_never_followed(hook, service):
    with WebhookServer() as elsewhere:
        service.answers = [(307, {"Location": elsewhere.address})]
        queued(hook())
        assert (outcome(), elsewhere.received) == (("failed", "redirect"), [])


PRIVATE = [
    *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.0.1", "100.64.0.1"),
    *("169.254.1.1", "192.0.0.192", "224.0.0.1", "255.255.255.255"),
    *("::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fec0::1", "ff0e::1", "64:ff9b:1::1"),
    *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::1"),
]


@pytest.fixture
def connections(monkeypatch):
    """Where a socket would have been opened to. None is."""
    asked = []

    def refuse(address, timeout):
        asked.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    return asked


def test_a_name_that_leads_to_a_private_address_is_refused(connections, monkeypatch):
    for address in PRIVATE:
        monkeypatch.setattr(transport, "resolve", lambda host, address=address: [address])
        with pytest.raises(transport.Undelivered, match="private"):
            transport.post("https://chat.example/hook", b"{}", {})
    assert connections == []
    assert all(
        transport.is_public(ip_address(x)) for x in ("9.9.9.9", "2620:fe::9", "::ffff:9.9.9.9")
    )


def test_the_socket_goes_to_the_very_address_that_was_judged(hook, connections, monkeypatch):
    answers = iter([["10.0.0.1", "9.9.9.9"], ["10.0.0.1"]])
    monkeypatch.setattr(transport, "resolve", lambda host: next(answers))
    queued(hook(address="https://chat.example/hook"))
    assert (outcome(), connections) == (("waiting", "no_connection"), [("9.9.9.9", 443)])


def test_a_host_that_the_owner_no_longer_allows_is_refused(hook, service, settings):
    queued(hook())
    settings.FIRESIDE_WEBHOOK_HOSTS = set()
    assert (outcome(), service.received) == (("failed", "private"), [])


def test_a_certificate_is_checked_against_the_hosts_name(hook, settings, monkeypatch, tmp_path):
    pem = tmp_path / "chat.pem"
    make = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=chat.example"]
    subprocess.run([*make, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    monkeypatch.setattr(transport, "resolve", lambda host: ["127.0.0.1"])
    settings.FIRESIDE_WEBHOOK_HOSTS = {"chat.example", "other.example"}
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), WebhookServer()
    context.load_cert_chain(pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        for host, expected in [("other", ("waiting", "tls")), ("chat", ("sent", ""))]:
            queued(hook(address=f"https://{host}.example:{server.server_port}/hook"))
            assert outcome() == expected
    assert [each.headers["Host"] for each in server.received] == [
        f"chat.example:{server.server_port}"
    ]


def test_the_log_is_kept_for_a_month(hook, time):
    queued(hook())
    for days, kept in [(30, 1), (2, 0)]:
        time.advance(days=days)
        clear_deliveries()
        assert Delivery.objects.count() == kept
