import os
import re
import runpy
import ssl

import pytest
from celery import Celery
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from hub.config.celery import SECONDS_BETWEEN_RUNS
from tests.support.site import ROOT

CLUSTER = {
    "DATABASE_URL": "postgres://fireside:marshmallow@127.0.0.1/fireside",
    "REDIS_URL": "redis://127.0.0.1/0",
    "FIRESIDE_SECRET_KEY": os.urandom(32).hex(),
    "FIRESIDE_PUBLIC_URL": "https://puzzles.example.org",
    "EMAIL_URL": "smtp+tls://fireside:marshmallow@127.0.0.1:587",
}


@pytest.fixture
def settings_from(monkeypatch):
    def settings_from(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("hub.config.settings", run_name="probe")

    return settings_from


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", ""),
        ("DATABASE_URL", "mysql://127.0.0.1/fireside"),
        ("DATABASE_URL", "postgres://127.0.0.1"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/fireside"),
        ("DATABASE_URL", "postgres://fireside:marshmallow/x@127.0.0.1/fireside"),
        ("DATABASE_URL", "postgres://[::1/fireside"),
        ("REDIS_URL", ""),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://"),
        ("REDIS_URL", "redis://127.0.0.1:99999"),
        ("REDIS_URL", "redis://:marshmallow@127.0.0.1/cache"),
        ("FIRESIDE_CHANNEL_LAYER_URLS", "redis://127.0.0.1,127.0.0.1:6380"),
        ("FIRESIDE_CHANNEL_LAYER_URLS", "redis://127.0.0.1;redis://127.0.0.1:6380"),
        ("FIRESIDE_CHANNEL_LAYER_URLS", "redis://127.0.0.1/0,redis://127.0.0.1:6379/1"),
        ("FIRESIDE_CHANNEL_LAYER_URLS", "redis://default:2031,marshmallow@127.0.0.1"),
        ("FIRESIDE_SECRET_KEY", ""),
        ("FIRESIDE_SECRET_KEY", "marshmallow"),
        ("FIRESIDE_SECRET_KEY", "ab" * 40),
        ("FIRESIDE_SECRET_KEY", f"django-insecure-{os.urandom(32).hex()}"),
        ("FIRESIDE_PUBLIC_URL", "puzzles.example.org"),
        ("FIRESIDE_PUBLIC_URL", "ftp://puzzles.example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://"),
        ("FIRESIDE_PUBLIC_URL", "https://example.org/puzzles"),
        ("FIRESIDE_PUBLIC_URL", "https://example.org?x"),
        ("FIRESIDE_PUBLIC_URL", "https://me@example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://*.example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://.example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://my_puzzles.example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://rätsel.example.org"),
        ("FIRESIDE_PUBLIC_URL", "https://example.org:0"),
        ("FIRESIDE_PUBLIC_URL", "https://example.org:70000"),
        ("FIRESIDE_PUBLIC_URL", "https://[::1"),
        ("FIRESIDE_PUBLIC_URL", "http://0.0.0.0:8000"),
        ("FIRESIDE_TRUSTED_PROXIES", "nginx"),
        ("FIRESIDE_TRUSTED_PROXIES", "10.0.0.1/8"),
        ("FIRESIDE_TRUSTED_PROXIES", "127.0.0.1,0.0.0.0/0"),
        ("FIRESIDE_DEBUG", "true"),
        ("FIRESIDE_ROOMS_PER_HOUR", "0"),
        ("FIRESIDE_ROOMS_PER_HOUR", "9" * 5000),
        ("FIRESIDE_EMAIL_FROM", "fireside"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://fireside:marshmallow@127.0.0.1:submission"),
        ("EMAIL_URL", "smtp://127.0.0.1:25/marshmallow"),
        ("EMAIL_URL", "smtps://127.0.0.1?email_use_tls=1"),
    ],
    ids=lambda value: value[:30] if "insecure" not in value else "insecure",
)
def test_a_value_that_cannot_work_is_named_and_no_password_is_shown(settings_from, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_from(**CLUSTER | {name: value})
    assert "marshmallow" not in str(refusal.value)


@pytest.mark.parametrize(("sign", "escaped"), [("#", "%23"), ("/", "%2F"), ("?", "%3F")])
@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("EMAIL_URL", "smtp+tls://post@example.org:2031{}oak@127.0.0.1:587"),
        ("DATABASE_URL", "postgres://fireside:2031{}oak@127.0.0.1/fireside"),
        ("REDIS_URL", "redis://default:2031{}oak@127.0.0.1/0"),
    ],
)
def test_a_password_is_never_read_as_a_host_and_a_port(settings_from, name, url, sign, escaped):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_from(**CLUSTER | {name: url.format(sign)})
    assert f"{sign} as {escaped}" in str(refusal.value)
    assert "oak" not in str(refusal.value)
    found = settings_from(**CLUSTER | {name: url.format(escaped)})
    database, redis = found["DATABASES"]["default"], parse_url(found["REDIS_URL"])
    assert {
        "EMAIL_URL": (found["EMAIL_HOST"], found["EMAIL_HOST_PASSWORD"]),
        "DATABASE_URL": (database["HOST"], database["PASSWORD"]),
        "REDIS_URL": (redis["host"], redis.get("password")),
    }[name] == ("127.0.0.1", f"2031{sign}oak")


def test_the_channel_layer_may_have_servers_of_its_own(settings_from):
    urls = ["redis://127.0.0.1:6380", "rediss://:marsh%2Cmallow@127.0.0.1:6381/0"]
    found = settings_from(**CLUSTER, FIRESIDE_CHANNEL_LAYER_URLS=", ".join(urls))
    assert found["CHANNEL_LAYERS"]["default"]["CONFIG"]["hosts"] == urls
    assert found["CELERY_BROKER_URL"] == CLUSTER["REDIS_URL"]
    with pytest.raises(ImproperlyConfigured, match="FIRESIDE_CHANNEL_LAYER_URLS is for a cluster"):
        settings_from(DATABASE_URL="", REDIS_URL="")


def test_an_option_may_hold_an_at_sign(settings_from):
    found = settings_from(**CLUSTER | {"DATABASE_URL": "postgres://127.0.0.1/site?user=me@there"})
    assert found["DATABASES"]["default"]["OPTIONS"]["user"] == "me@there"


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("HTTPS://Puzzles.Example.org/", "https://puzzles.example.org", "puzzles.example.org"),
        ("https://example.org:443", "https://example.org", "example.org"),
        ("https://example.org:8443", "https://example.org:8443", "example.org"),
        ("http://192.168.1.20:80", "http://192.168.1.20", "192.168.1.20"),
        ("http://[FD00:0::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
        ("http://[fd00::1]", "http://[fd00::1]", "[fd00::1]"),
    ],
)
def test_the_public_address_settles_hosts_origins_and_https(settings_from, given, origin, host):
    found = settings_from(FIRESIDE_PUBLIC_URL=given)
    assert [found["FIRESIDE_PUBLIC_URL"]] == found["CSRF_TRUSTED_ORIGINS"] == [origin]
    assert found["ALLOWED_HOSTS"] == [host, "localhost", "127.0.0.1", "[::1]"]
    for name in ("SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE"):
        assert found.get(name, False) == origin.startswith("https:")


@pytest.mark.parametrize("url", ["", "http://localhost:8000", "http://[::1]:8000"])
def test_a_site_with_no_public_address_may_be_debugged(settings_from, url):
    assert settings_from(FIRESIDE_DEBUG="true", FIRESIDE_PUBLIC_URL=url)["DEBUG"]


def test_one_process_refuses_a_weak_secret_too(settings_from):
    with pytest.raises(ImproperlyConfigured, match="FIRESIDE_SECRET_KEY is too weak"):
        settings_from(FIRESIDE_SECRET_KEY="changeme")


@pytest.mark.parametrize(
    ("url", "tls"),
    [
        ("redis://127.0.0.1/0", None),
        ("rediss://127.0.0.1/0", {"ssl_cert_reqs": ssl.CERT_REQUIRED}),
        ("rediss://127.0.0.1/0?ssl_cert_reqs=none", {"ssl_cert_reqs": ssl.CERT_NONE}),
    ],
)
def test_celery_checks_the_certificate_of_redis_unless_told_not_to(settings_from, url, tls):
    with Celery(set_as_current=False) as app:
        app.config_from_object(settings_from(**CLUSTER | {"REDIS_URL": url}), namespace="CELERY")
        assert (app.connection_for_write().ssl or None) == tls


def test_the_manual_lists_every_variable_and_every_task():
    sources = "".join(path.read_text() for path in (ROOT / "hub" / "config").glob("*.py"))
    variables = re.findall(r'(?:environment\.\w+|text|env\.str)\("([A-Z_]+)"', sources)
    tasks = [task.rpartition(".")[2] for task in SECONDS_BETWEEN_RUNS]
    manual = (ROOT / "docs" / "settings.md").read_text()
    assert "FIRESIDE_PUBLIC_URL" in variables
    assert [name for name in (*variables, *tasks) if f"`{name}`" not in manual] == []


def test_a_secret_is_taken_as_it_is_written(settings_from):
    secret = f"${CLUSTER['FIRESIDE_SECRET_KEY']}"
    assert settings_from(**CLUSTER | {"FIRESIDE_SECRET_KEY": secret})["SECRET_KEY"] == secret


def test_an_empty_variable_is_an_unset_one(settings_from):
    found = settings_from(FIRESIDE_GUESTS_PER_HOUR="", FIRESIDE_TRUSTED_PROXIES=" ")
    assert (found["FIRESIDE_GUESTS_PER_HOUR"], found["FIRESIDE_TRUSTED_PROXIES"]) == (600, [])
