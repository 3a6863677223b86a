from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import pytest

from hub.server import commands
from tests.support.caller import Caller

pytestmark = pytest.mark.stack("embedded")


@pytest.mark.parametrize(
    ("name", "username"), [("192.168.1.20", "mum"), ("kitchen.local", "dad"), ("[fd00::2]", "gran")]
)
def test_a_family_plays_on_plain_http_by_any_name_with_no_set_up(site, name, username):
    visitor = Caller(site.url, host=f"{name}:{site.port}")
    home = visitor.get("/")
    assert home.status == 200
    assert "Strict-Transport-Security" not in home.headers

    table, _ = visitor.play_daily()
    assert table.ask("move", n=1, move="ash 0")["type"] == "ack"
    visitor.close()
    room = visitor.post("/races/new/", track="campfires/easy").headers["Location"]
    assert visitor.origin + room in visitor.get(room).text
    visitor.post("/accounts/signup/", username=username, password1="toast and tea")
    assert visitor.get("/accounts/data/").status == 200


def test_serving_everyone_prints_the_addresses_to_give_them(monkeypatch):
    addresses = [(AF_INET, "127.0.0.1"), (AF_INET, "192.168.1.20"), (AF_INET6, "fe80::1%eth0")]
    interfaces = {"all": [SimpleNamespace(family=kind, address=x) for kind, x in addresses]}
    monkeypatch.setattr(commands.psutil, "net_if_addrs", lambda: interfaces)
    assert commands.ready_at("0.0.0.0", 8000).splitlines() == [
        "Fireside is ready at http://127.0.0.1:8000/",
        "On your network: http://192.168.1.20:8000/",
    ]
    assert commands.ready_at("::", 8000) == "Fireside is ready at http://[::1]:8000/"
    assert commands.ready_at("127.0.0.1", 8000) == "Fireside is ready at http://127.0.0.1:8000/"
