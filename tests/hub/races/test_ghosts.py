"""Ghosts as the room's socket tells of them."""

import json

import pytest

from hub.accounts.guests import create_guest
from hub.races.actions import seats
from hub.races.models import Ghost
from tests.hub.races.conftest import Person
from tests.support.factories import play_through
from tests.support.playing import quick_race, start_quick_race

FLOOR = "emberfall/floor"


def against_a_recording(open_socket, *others, query=""):
    """A racer, against a run that lit a fire every ten seconds and no pacer."""
    quick_race(create_guest(), ms=60_000)
    race = start_quick_race(guest := create_guest(), *others)
    Ghost.objects.filter(race=race, kind="pacer").delete()
    return Person(open_socket, race.room, guest, query)


def ghost_of(room):
    (ghost,) = room["race"]["ghosts"]
    return ghost


def test_a_recording_is_played_back_in_real_time_apart_from_the_people(open_socket, time):
    racer = against_a_recording(open_socket)
    room = racer.connect()
    assert [lane["seat"] for lane in room["race"]["lanes"]] == [racer.seat]
    opening = {"kind": "recording", "outcome": "open", "progress": 0, "finished_ms": 0}
    assert opening.items() <= ghost_of(room).items()
    time.advance(seconds=29)
    assert ghost_of(racer.sees(lambda room: ghost_of(room)["progress"]))["progress"] == 2
    time.advance(seconds=31)
    ghost = ghost_of(racer.sees(lambda room: ghost_of(room)["outcome"] == "won"))
    assert (ghost["finished_ms"], ghost["place"]) == (60_000, 1)


def test_a_client_that_follows_changes_hears_each_step(open_socket, time):
    racer = against_a_recording(open_socket, query="?changes")
    time.advance(seconds=10)
    changes = racer.socket.until("changes", lambda x: "ghosts" in x.get("race", {}))
    assert ghost_of(changes)["progress"] == 1


@pytest.mark.parametrize(("seconds", "place"), [(45, 1), (75, 2)])
def test_nobody_waits_for_a_ghost_and_it_takes_a_place(open_socket, time, seconds, place):
    racer = against_a_recording(open_socket)
    play_through(racer.attempt, racer.attempt.puzzle.line, ms=seconds * 1000)
    time.advance(seconds=seconds)
    room = racer.sees(lambda room: room["phase"] == "results" and room["race"]["lanes"][0]["place"])
    assert room["race"]["lanes"][0]["place"] == racer.attempt.lane.place == place
    assert (ghost_of(room)["finished_ms"], ghost_of(room)["place"]) == (60_000, 3 - place)


def test_no_frame_holds_a_recordings_marks_before_the_racer_has_finished(open_socket, time):
    racer = against_a_recording(open_socket, query="?ticket")
    racer.sit_down()
    assert racer.table.ask("resume")["view"]["rows"]
    time.advance(seconds=61)
    racer.sees(lambda room: ghost_of(room)["outcome"] == "won")
    racer.send("give_up")
    racer.sees_phase("results")
    heard = racer.everything_heard()
    marks = {x["view"]["marks"] for x in heard if x.get("view")}
    assert marks == {"." * 36}
    assert "boards" not in {x["type"] for x in heard}
    assert not any("fire " in json.dumps(x) for x in heard if x["type"] != "ticket")


@pytest.mark.parametrize("track", ["campfires/easy", FLOOR])
def test_after_a_quick_match_only_one_who_knows_the_one_answer_sees_boards(
    open_socket, time, track
):
    race = start_quick_race(winner := create_guest(), quitter := create_guest(), track=track)
    seats.join(race.room_id, spy := create_guest(), "Spy", time.now, watching=True)
    people = [Person(open_socket, race.room, player) for player in (winner, quitter, spy)]
    people[1].send("give_up")
    people[0].sees(lambda room: any(lane["is_forfeit"] for lane in room["race"]["lanes"]))
    play_through(people[0].attempt, race.puzzle.line, ms=40_000)
    time.advance(seconds=40)
    for person in people:
        person.sees_phase("results")
        person.send("rename", name=f"Racer {person.seat}")  # So that any boards have been sent.
        person.sees(lambda room, person=person: f"Racer {person.seat}" in json.dumps(room))
    shown = [any(frame["type"] == "boards" for frame in x.everything_heard()) for x in people]
    assert shown == [track != FLOOR, False, False]
