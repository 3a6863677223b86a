import json

import pytest

from hub.clock import MILLISECOND
from hub.puzzles.models import Use
from hub.races import feeds
from hub.races.actions.seats import PATIENCE, close_room
from hub.races.models import GONE_FOR_GOOD, Lane, Race, Room
from tests.support.factories import EASY, browser_of, make_puzzle
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def frequent_presence_checks(monkeypatch):
    monkeypatch.setattr(feeds, "PRESENCE_SECONDS", 0.05)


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
    gone_at = host.room.seats.get(pk=bo.seat).seen_at + GONE_FOR_GOOD
    time.now = gone_at - MILLISECOND
    assert not host.connect()["race"]["can_call_off"]
    assert host.refusal("call_off") == "still_racing"
    time.now = gone_at
    host.sees(lambda room: room["race"]["can_call_off"])
    host.send("call_off")
    race = host.sees_phase("results")["race"]
    assert not race["can_call_off"]
    assert [(x["outcome"], x["stop_reason"], x["place"]) for x in race["lanes"]] == [
        ("won", None, 1),
        ("abandoned", "disconnected", None),
    ]


@pytest.mark.parametrize(
    ("ending", "place", "words"),
    [
        ("call_off", 1, "Disconnected"),
        ("closing", 1, "Room closed"),
        ("give_up", None, "Gave up"),
        ("leave", None, "Left the room"),
        ("remove", None, "Removed"),
    ],
)
def test_a_leader_keeps_their_score_unless_they_drop_out_and_the_results_say_what_happened(
    host, join, start, time, ending, place, words
):
    puzzle = make_puzzle("emberfall", "race", Use.RACE, in_stock=True)
    bo = join("Bo")
    host.configure(track="emberfall/floor")
    start(host, bo)
    bo.play(*puzzle.line[:-2], puzzle.line[-1])  # A torch short of clearing the floor.
    assert bo.attempt.is_open
    assert bo.attempt.score > 0
    host.play("resign")
    if ending == "call_off":
        bo.socket.close()
        wait_until_away(bo, time)
        time.now += GONE_FOR_GOOD
        host.send("call_off")
    elif ending == "closing":
        close_room(host.room.pk, time.now)
    elif ending == "remove":
        host.send("remove", seat=bo.seat)
    else:
        bo.send(ending)
    eventually(lambda: not bo.attempt.is_open)
    page = browser_of(host.player).get(f"/races/{host.room.code}/1/results/")
    assert Lane.objects.get(seat=bo.seat).place == place
    assert page.context["winners"] == (["Bo"] if place else [])
    assert words in page.text
    assert ("Gave up" in page.text) is (ending == "give_up")


@pytest.mark.parametrize("action", ["give_up", "remove", "leave", "start", "call_off"])
def test_a_request_sent_twice_is_no_error(host, join, start, time, action):
    bo = join("Bo")
    start(host, bo)
    if action == "call_off":
        host.solve()
        bo.socket.close()
        wait_until_away(bo, time)
        time.now += GONE_FOR_GOOD
    fields = {"remove": {"seat": bo.seat}, "start": {"race": 1}}.get(action, {})
    # In one write, so that the second is there before the first can close the socket.
    with host.socket.raw.send_context():
        for _ in range(2):
            host.socket.raw.protocol.send_text(json.dumps({"type": action, **fields}).encode())
    assert {frame.get("code") for frame in host.everything_heard()} <= {None, "malformed"}
    assert Race.objects.count() == 1


def test_a_change_whose_announcement_was_lost_still_arrives(host):
    Room.objects.update(is_public=True, version=99)
    assert host.sees(lambda room: room["is_public"])


def test_names_in_a_room_differ_whatever_their_case(host, join):
    bo = join("Bo")
    assert bo.refusal("rename", name=" aDA ") == "name_taken"
    bo.send("rename", name="=Bo  <i>")
    assert host.sees(lambda room: room["seats"][-1]["name"] == "=Bo <i>")


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_the_name_of_someone_who_has_gone_is_free_again(host, join, how):
    bo = join("Bo")
    host.send("remove", seat=bo.seat) if how == "remove" else bo.send("leave")
    bo.socket.close_code()
    assert [seat["name"] for seat in join("bo").connect()["seats"]] == ["Ada", "bo"]
    back = browser_of(bo.player).post(f"/races/{host.room.code}/join/", {"name": "Bo"})
    assert ("has removed you" if how == "remove" else "already has that name") in back.text
