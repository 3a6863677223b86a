import pytest

from hub.races import feeds
from hub.races.models import Race, Room
from hub.races.presence import PATIENCE
from tests.support.factories import EASY, browser_of
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def frequent_roll_calls(monkeypatch):
    monkeypatch.setattr(feeds, "ROLL_CALL_SECONDS", 0.05)


def wait_until_away(person, time):
    def is_away():
        time.advance(seconds=1)
        return person.room.seats.get(pk=person.seat).status == "away"

    eventually(is_away)


def test_the_lobby_shows_who_is_here_and_who_is_ready(host, join):
    join("Bo").send("ready", ready=True)
    seats = host.sees(lambda room: room["seats"][-1]["ready"])["seats"]
    assert [(seat["name"], seat["here"], seat["ready"]) for seat in seats] == [
        ("Ada", True, False),
        ("Bo", True, True),
    ]


def test_only_the_host_starts_configures_or_removes_and_everyone_ready_starts_nothing(
    host, join, time
):
    bo = join("Bo")
    for person in (host, bo):
        person.send("ready", ready=True)
    settings = {"track": EASY, "on_daily": False, "is_public": True, "spectators_see_boards": True}
    assert bo.refusal("start", race=1) == "not_host"
    assert bo.refusal("configure", **settings) == "not_host"
    assert bo.refusal("remove", seat=host.seat) == "not_host"
    time.advance(hours=1)
    assert bo.connect()["phase"] == "lobby"
    assert not Race.objects.exists()


def test_hosting_passes_on_at_once_when_the_host_leaves(host, join):
    join("Di", watching=True)
    bo = join("Bo")
    host.send("leave")
    assert host.socket.close_code() == 1000
    bo.sees(lambda room: room["host"] == bo.seat)
    bo.send("start", race=1)
    assert len(bo.sees_phase("countdown")["race"]["lanes"]) == 1


def test_hosting_survives_a_reload_but_passes_on_when_the_host_stays_away(host, join, time):
    bo = join("Bo")
    host.socket.close(1001)
    time.now += PATIENCE / 2
    assert host.connect()["host"] == host.seat
    host.socket.close(1001)
    wait_until_away(host, time)
    assert not bo.sees(lambda room: room["host"] == bo.seat)["seats"][0]["here"]
    back = host.connect()
    assert (back["seats"][0]["here"], back["host"]) == (True, bo.seat)


def test_someone_removed_is_shown_out_loses_their_lane_and_cannot_return(host, join, start):
    bo = join("Bo")
    start(host, bo)
    host.send("remove", seat=bo.seat)
    assert bo.socket.close_code() == 4403
    assert bo.table.until("snapshot")["outcome"] == "abandoned"
    refusal = browser_of(bo.player).post(f"/races/{host.room.code}/join/", {"name": "Bob"})
    assert "has removed you" in refusal.text


def test_a_race_can_be_called_off_only_when_it_waits_for_nobody_present(host, join, start, time):
    bo = join("Bo")
    start(host, bo)
    host.solve()
    assert host.refusal("call_off") == "still_racing"
    bo.socket.close()
    wait_until_away(bo, time)
    assert host.refusal("call_off") == "still_racing"
    time.advance(minutes=1)
    host.send("call_off")
    assert host.sees_phase("results")["race"]["lanes"][1]["outcome"] == "abandoned"


def test_a_change_whose_announcement_was_lost_still_arrives(host):
    Room.objects.update(is_public=True, version=99)
    assert host.sees(lambda room: room["is_public"])


def test_names_in_a_room_differ_whatever_their_case(host, join):
    bo = join("Bo")
    assert bo.refusal("rename", name=" aDA ") == "name_taken"
    bo.send("rename", name="=Bo  <i>")
    assert host.sees(lambda room: room["seats"][-1]["name"] == "=Bo <i>")
