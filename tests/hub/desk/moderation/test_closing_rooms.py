import re

import pytest
from django.utils.html import strip_tags

from hub import clock
from hub.accounts.guests import create_guest
from hub.attempts.models import Outcome
from hub.puzzles.models import Use
from hub.races.actions import seats
from hub.races.actions.locks import changing_room
from hub.races.actions.start import COUNTDOWN, start_race
from hub.races.models import SeatStatus, StopReason
from tests.hub.desk.staff import logged, rows_of
from tests.support.factories import EASY, browser_of, make_puzzle, play_through


def test_closing_a_room_ends_its_race_and_shows_everyone_out(open_socket, act, ada, time):
    make_puzzle(use=Use.RACE, in_stock=True)
    room = seats.create_room(ada, "Ada", EASY, clock.now())
    lobby = open_socket(f"/ws/v1/rooms/{room.code}/", ada)
    lobby.send("start", race=1)
    lobby.until("room", lambda room: room["race"])
    time.now += COUNTDOWN
    table = open_socket(ada.attempts.get().socket_path, ada)
    table.receive()

    act(f"rooms/{room.pk}/close/", reason="Abuse")
    assert (lobby.close_code(), lobby.frames[-1]["message"]) == (4404, "This room has closed.")
    assert table.close_code() == 1000
    assert ada.attempts.get().outcome == Outcome.ABANDONED
    assert "already closed" in act(f"rooms/{room.pk}/close/").text
    assert logged() == [("mo", "Closed a room", room.code, "Abuse")]


@pytest.mark.parametrize(("resigns", "heading"), [(False, "Ada wins"), (True, "No winner")])
def test_a_race_cut_short_tells_who_finished_who_left_and_who_was_shut_out(
    act, ada, time, resigns, heading
):
    puzzle = make_puzzle("emberfall", "race", Use.RACE, in_stock=True)
    room = seats.create_room(ada, "Ada", "emberfall/floor", time.now)
    bo, _ = (seats.join(room.pk, create_guest(), name, time.now) for name in ("Bo", "Cy"))
    with changing_room(room.pk) as room:
        start_race(room, time.now)
    time.now += COUNTDOWN
    play_through(ada.attempts.get(), ["resign"] if resigns else puzzle.line)
    with changing_room(room.pk) as room:
        seats.unseat(room, bo, SeatStatus.LEFT, time.now, StopReason.LEFT)
    time.advance(seconds=10)

    act(f"rooms/{room.pk}/close/")
    page = " ".join(strip_tags(browser_of(ada).get(room.get_absolute_url()).text).split())
    assert heading in page
    assert re.search(r"Ada [\d,]+ 0:05.0 – Bo 0 Left the room – Cy 0 Room closed", page)


def test_open_rooms_are_listed_and_found_by_code(act, moderator, ada):
    first, second = (seats.create_room(ada, "Ada", EASY, clock.now()) for _ in range(2))

    def listed(typed=""):
        return rows_of(browser_of(moderator).get("/admin/rooms/", {"q": typed}))

    assert listed() == [second, first]
    assert listed(first.code.lower()) == [first]
    assert "Give a reason." in act(f"rooms/{first.pk}/close/", reason="").text
    act(f"rooms/{first.pk}/close/")
    assert listed() == [second]
    assert len(logged()) == 1


def test_those_in_a_room_that_never_raced_are_told_that_it_has_closed(act, ada):
    room = seats.create_room(ada, "Ada", EASY, clock.now())
    act(f"rooms/{room.pk}/close/")
    assert "This room has closed" in browser_of(ada).get(room.get_absolute_url()).text
