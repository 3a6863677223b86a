import os
import subprocess
from urllib.parse import urlsplit

import pytest
from django.db import connection

from hub.accounts import session_watcher
from tests.hub.desk.staff import make_staff
from tests.support.site import FIRESIDE, ROOT

pytestmark = pytest.mark.stack("cluster")

BAN = """
from hub.accounts.models import Player
from hub.desk.actions.moderation import ban
ban(Player.objects.get(username="mo"), Player.objects.get(username="ada"), "Rude")
"""


CHANGE_PASSWORD = """
import getpass
from django.core.management import call_command
getpass.getpass = lambda prompt: "embers at dawn"
call_command("changepassword", "ada")
"""


@pytest.mark.parametrize(
    ("script", "code"), [(BAN, 4403), (CHANGE_PASSWORD, 4401)], ids=["ban", "password"]
)
def test_a_session_ended_in_another_process_closes_sockets_here(
    open_socket, ada, monkeypatch, script, code
):
    monkeypatch.setattr(session_watcher, "CHECK_SECONDS", 600)  # So only Redis can bring the news.
    monkeypatch.setattr("leaderboards.consumers.LeaderboardConsumer.silence_seconds", 600)
    make_staff("mo", "Moderator")
    socket = open_socket("/ws/v1/leaderboards/", ada)
    socket.receive()
    database = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])
    elsewhere = os.environ | {"DATABASE_URL": database.geturl(), "PYTHONPATH": str(ROOT)}
    subprocess.run([FIRESIDE, "shell", "-c", script], env=elsewhere, check=True, timeout=120)
    assert socket.close_code() == code
