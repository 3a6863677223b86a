"""Serves from the oldest dependencies that pyproject.toml allows. `make test-lowest` runs this.

The tests themselves run on the pinned versions. Only the site runs on the old ones.
"""

import json
import secrets

import pytest

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve
from tests.support.caller import Caller
from tests.support.factories import PASSWORD
from tests.support.site import ROOT

LOWEST = ROOT / ".venv" / "lowest" / "bin"
GUESTS_PER_HOUR = 3


@pytest.fixture
def lowest_site(new_site, monkeypatch):
    monkeypatch.setattr("tests.support.site.FIRESIDE", LOWEST / "fireside")
    return new_site(
        from_scratch=True,
        FIRESIDE_GUESTS_PER_HOUR=str(GUESTS_PER_HOUR),
        FIRESIDE_METRICS_TOKEN=secrets.token_hex(32),
    ).start()


def test_the_site_works(lowest_site, tmp_path):
    """One story, since a site takes longer to start than all of these take to run."""
    ada, bo = Caller(lowest_site.url), Caller(lowest_site.url)
    sign_up(ada)
    play_a_daily(ada)
    fill_a_room(ada, bo)
    forge_addresses(lowest_site)
    look_after(lowest_site, tmp_path / "site.jsonl.gz")

    table, _ = bo.play_daily()
    lowest_site.stop()
    assert (table.close_code(), lowest_site.process.returncode) == (4503, 0)
    for each in ada, bo:
        each.close()


def sign_up(player):
    assert "too short" in player.post("/accounts/signup/", username="ada", password1="oak").text
    assert player.post("/accounts/signup/", username="ada", password1=PASSWORD).status == 302


def play_a_daily(player):
    assert player.get("/campfires/daily/easy/").status == 200
    table, rows = player.play_daily()
    assert table.ask("move", n="one")["code"] == "malformed"
    (columns,) = solve(Meadow.from_rows(rows))
    for row, column in enumerate(columns):
        table.send("move", n=row + 1, move=f"fire {row * len(rows) + column}")
    table.until("snapshot", lambda snapshot: snapshot["outcome"] == "won")
    card = player.get(json.loads(player.start_daily().body)["result"])
    assert (card.status, "triumph" in card.text) == (200, True)
    assert player.get("/static/campfires/board.js").status == 200


def fill_a_room(host, friend):
    room = host.post("/races/new/", track="campfires/easy").headers["Location"]
    assert "qr-code" in host.get(room).text
    lobby = host.open_socket(f"/ws/v1/rooms/{room.split('/')[-2]}/")
    lobby.until("room")
    friend.post(f"{room}join/", name="Bo")
    lobby.until("room", lambda news: len(news["seats"]) == 2)


def forge_addresses(site):
    """New guests from one address, each of which claims to come from another."""
    address = Caller(site.url).address
    statuses = [
        Caller(site.url, address=address)
        .start_daily(headers={"X-Forwarded-For": f"203.0.113.{number}"})
        .status
        for number in range(1, GUESTS_PER_HOUR + 2)
    ]
    assert statuses == [200] * GUESTS_PER_HOUR + [429], "X-Forwarded-For beat the rate limit"


def look_after(site, backup):
    bearer = {"Authorization": f"Bearer {site.env['FIRESIDE_METRICS_TOKEN']}"}
    metrics = Caller(site.url).get("/metrics", bearer)
    assert (metrics.status, "# TYPE fireside_" in metrics.text) == (200, True)
    assert Caller(site.url).get("/healthz").status == 200
    backed_up = site.run("backup", backup)
    assert backed_up.returncode == 0, backed_up.stderr
