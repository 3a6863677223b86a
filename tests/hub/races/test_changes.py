"""A socket that asks for changes and tickets, beside one that asks for nothing."""

from copy import deepcopy

from hub.races import listeners
from hub.races.actions.start import COUNTDOWN
from hub.races.changes import TIMES
from tests.support.factories import browser_of
from tests.support.waiting import eventually


def heard(person, type):
    return [frame for frame in person.everything_heard() if frame["type"] == type]


def copy_of_room(person):
    """The room as docs/protocol.md says to keep it, but for its times."""
    person.socket.drain()
    for message in deepcopy(person.socket.frames):
        if message["type"] == "room":
            room, race = message, message.pop("race") or {}
            seats = {seat["id"]: seat for seat in room.pop("seats")}
            lanes = {lane["seat"]: lane for lane in race.pop("lanes", [])}
        elif message["type"] == "changes":
            room |= message.get("room", {})
            race |= message.get("race", {})
            for seat in message.get("seats", []):
                seats.setdefault(seat["id"], {}).update(seat)
            for seat_id in message.get("unseated", []):
                del seats[seat_id]
            for lane in message.get("lanes", []):
                lanes[lane["seat"]] |= lane
        elif message["type"] == "progress":
            for seat_id, progress, score in message["lanes"]:
                lanes[seat_id] |= {"progress": progress, "score": score}
    return [{k: v for k, v in x.items() if k not in TIMES} for x in (room, race, seats, lanes)]


def test_changes_add_up_to_the_whole_room_that_others_are_sent(host, join, time):
    def agree_that(test):
        host.sees(test)
        eventually(lambda: copy_of_room(bo) == copy_of_room(host))

    bo, cy = join("Bo", query="?changes"), join("Cy")
    bo.send("rename", name="Bob")
    cy.send("ready", ready=True)
    agree_that(lambda room: "Bob" in str(room) and room["seats"][-1]["ready"])
    host.send("start", race=1)
    agree_that(lambda room: room["phase"] == "countdown")
    time.now += COUNTDOWN
    agree_that(lambda room: room["phase"] == "racing")
    for racer in (host, bo):
        racer.sit_down()
        racer.table.ask("resume")
    bo.play(*bo.attempt.puzzle.line[:2])
    host.socket.until("progress", lambda news: news["lanes"] == [[bo.seat, 2, 0]])
    cy.send("leave")
    agree_that(lambda room: len(room["seats"]) == 2)
    host.solve()
    agree_that(lambda room: room["race"]["lanes"][0]["place"] == 1)
    bo.send("give_up")
    agree_that(lambda room: room["phase"] == "results")

    assert [room["phase"] for room in heard(bo, "room")] == ["lobby", "countdown"]
    assert heard(host, "changes") == heard(host, "ticket") == []


def test_a_finish_is_told_as_its_own_lane_and_a_new_phase_with_the_times(host, join, time):
    di = join("Di", watching=True, query="?changes")
    join("Bo")
    host.send("start", race=1)
    di.sees_phase("countdown")
    time.now += COUNTDOWN
    started = di.socket.until("changes")
    assert (started["room"]["phase"], started["race"]["starts_in_ms"]) == ("racing", 0)
    host.sit_down()
    host.table.ask("resume")
    host.play(*host.attempt.puzzle.line[:-1])
    di.socket.until("progress", lambda news: news["lanes"] == [[host.seat, 5, 0]])
    time.advance(seconds=3)
    host.play(host.attempt.puzzle.line[-1])
    lane = {"seat": host.seat, "outcome": "won", "progress": 6, "finished_ms": 3000, "place": 1}
    assert di.socket.until("changes") == {"type": "changes", "lanes": [lane]}


def test_only_the_leaders_boards_are_sent_and_a_new_leaders_as_it_stands(
    host, join, start, monkeypatch
):
    monkeypatch.setattr(listeners, "LEADERS", 1)
    host.configure(spectators_see_boards=True)
    bo, di, ed = join("Bo"), join("Di", None, True, "?changes"), join("Ed", watching=True)
    start(host, bo)
    first, second = host.attempt.puzzle.line[:2]
    host.play(first)
    bo.play(second)
    ed.socket.until("boards", lambda news: str(bo.seat) in news["glimpses"])
    assert {seat for x in heard(di, "boards") for seat in x["glimpses"]} == {str(host.seat)}
    host.send("give_up")
    assert list(di.socket.until("boards")["glimpses"]) == [str(bo.seat)]


def test_each_racer_is_sent_their_own_ticket_before_the_room_and_no_board(host, join, open_socket):
    bo, di = join("Bo", query="?ticket"), join("Di", watching=True, query="?ticket")
    host.send("start", race=1)
    message = bo.socket.until("ticket")
    assert bo.socket.receive()["phase"] == "countdown"
    page = browser_of(bo.player).get(f"/races/{bo.room.code}/1/table/")
    by_page = page.context["play_setup"]["ticket"]
    assert by_page["socket"] == bo.attempt.socket_path  # To which a client may add `?after=`.
    address = f"{bo.attempt.socket_path}?room={bo.room.code}"
    assert (message["race"], message["ticket"]) == (1, by_page | {"socket": address})
    assert open_socket(address, bo.player).receive()["opens_in_ms"] == 5000
    for secret in (host.attempt.token, bo.attempt.token, bo.attempt.puzzle.spec["rows"][0]):
        assert secret not in message["table"]
    di.sees_phase("countdown")
    assert heard(di, "ticket") == []


def test_a_ticket_comes_once_on_each_socket_while_the_racer_is_in_the_race(host, join):
    bo = join("Bo", query="?ticket")
    host.send("start", race=1)
    bo.sees_phase("countdown")
    bo.connect()
    bo.send("give_up")
    bo.sees(lambda room: "gave_up" in str(room))
    bo.connect()
    bo.everything_heard()
    assert [[x["type"] for x in each.frames].count("ticket") for each in bo.sockets] == [1, 1, 0]
