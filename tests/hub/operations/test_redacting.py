import json
import logging
import subprocess
import sys

import pytest
from django.urls import reverse

from hub.operations.logs import Redactor, formatter, secrets_in_settings
from hub.races.models import new_code
from hub.tokens import new_token
from tests.support.site import FIRESIDE

TOKEN, CODE = new_token(), new_code()
redact = Redactor(["the-secret-key", "pg"])


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        (f"/ws/v1/play/{TOKEN}/?after=2", TOKEN),
        (f"/ws/v1/rooms/{CODE}/", CODE),
        (f"/ws/v1/play/?after=2&room={CODE}", CODE),
        (f"Internal Server Error: /races/{CODE.lower()}/1/table/", CODE.lower()),
        (f"/accounts/login/?next=%2Fraces%2F{CODE}%2F", CODE),
        (f"/accounts/login/?next=%2Fcircles%2Fjoin%2F{TOKEN}%2F", TOKEN),
        ("/accounts/password/reset/key/1-cz3k1v-0f9e8d7c6b/", "cz3k1v-0f9e8d7c6b"),
        ("/accounts/confirm-email/MQ:1tXy:aBc-d/", "1tXy:aBc-d"),
        ("Cannot connect to redis://:p@ss@cache:6379/0: refused", "p@ss"),
        ("postgres://fireside:pg@db/fireside", ":pg"),
        ("host=db password=swordfish user=fireside", "swordfish"),
        ("<QueryDict: {'password1': ['open sesame'], 'username': ['ada']}>", "sesame"),
        ('{"secret": "open sesame"}', "sesame"),
        ("Cookie: theme=dark; other=abc123", "abc123"),
        ("[(b'cookie', b'other=abc123')]", "abc123"),
        ("{'HTTP_AUTHORIZATION': 'Bearer abc123'}", "abc123"),
        ("fireside_session_0a1b2c3d4e=abc123; fireside_guest_0a1b2c3d4e=guest:x:abc123", "abc123"),
        ("sessionid=abc123; csrftoken=abc123; fireside_guest=guest:x:abc123", "abc123"),
        ("DETAIL:  Failing row contains (7, pbkdf2_sha256$1$abc123, null).", "abc123"),
        ("DETAIL:  Key (session_key)=(abc123) already exists.", "abc123"),
        ("signed with the-secret-key!", "the-secret-key"),
    ],
)
def test_a_secret_is_hidden(line, secret):
    assert secret in line
    assert secret not in redact(line)


@pytest.mark.parametrize(
    "name", ["invitation", "circle", "join_circle", "daily_result", "walkthrough", "room"]
)
def test_the_sites_own_private_addresses_are_hidden(name):
    secret = CODE if name == "room" else TOKEN
    address = reverse(name, args=[secret])
    assert redact(address) == address.replace(secret, "[hidden]")


@pytest.mark.parametrize(
    "line",
    [
        'File "/srv/hub/races/actions/races.py", line 3, in upgrade',
        'File "/srv/hub/races/crowd.py", line 47',
        "Internal Server Error: /races/quick/",
        'password authentication failed for user "fireside"',
        "Cannot reach redis://cache:6379/0",
    ],
)
def test_what_helps_to_find_a_fault_is_left(line):
    assert redact(line) == line


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_messages_fields_and_tracebacks_are_all_cleaned(log_format, settings):
    try:
        raise ValueError(f"bad key {settings.SECRET_KEY}")
    except ValueError:
        failure = sys.exc_info()
    extra = {"where": f"/circles/{TOKEN}/", "rooms": 3, "data": {"args": "private"}}
    logger = logging.getLogger("hub.races")
    record = logger.makeRecord(logger.name, 40, "", 0, "No %s", (TOKEN,), failure, extra=extra)
    line = formatter(log_format).format(record)
    assert "ValueError: bad key [hidden]" in line
    assert not any(secret in line for secret in (TOKEN, settings.SECRET_KEY, "private"))
    if log_format == "json":
        told = {"event": "No [hidden]", "level": "error", "logger": "hub.races", "rooms": 3}
        assert json.loads(line).items() >= told.items()
    else:
        assert "No [hidden]" in line
        assert "rooms=3" in line


def test_a_command_that_crashes_keeps_its_secrets_too(tmp_path):
    crash = "from django.conf import settings; raise ValueError(settings.SECRET_KEY)"
    env = {"FIRESIDE_DATA_DIR": str(tmp_path), "FIRESIDE_LOG_FORMAT": "json"}
    done = subprocess.run([FIRESIDE, "shell", "-v0", "-c", crash], env=env, capture_output=True)
    assert done.returncode == 1
    assert json.loads(done.stderr)["exception"].endswith("ValueError: [hidden]")


def test_the_password_of_each_of_the_channel_layers_hosts_is_a_secret(settings):
    hosts = ["redis://:marshmallow@one/0", "redis://:gingerbread@two/0"]
    settings.CHANNEL_LAYERS = {"default": {"CONFIG": {"hosts": hosts}}}
    assert {"marshmallow", "gingerbread"} <= set(secrets_in_settings())
