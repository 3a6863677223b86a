import re

import pytest

from hub import clock
from hub.attempts.models import Outcome
from hub.races.actions import seats
from hub.races.actions.locks import changing_room
from hub.races.actions.start import start_race
from hub.races.models import Lane, Room, SeatStatus
from tests.hub.claims.steps import QUESTION, answer, look, miss, sign_in
from tests.support.factories import EASY, make_account, make_daily, solve
from tests.support.playing import race


@pytest.fixture
def room(guest):
    return seats.create_room(guest, "Wren", EASY, clock.now())


def race_the_daily(room):
    with changing_room(room.pk) as locked:
        locked.on_daily = True
        locked.seats.update(is_ready=True)
        start_race(locked, clock.now())


def test_a_guest_with_only_a_seat_returns_to_it_unasked(browser, room, ada):
    assert sign_in(browser, next=room.get_absolute_url()).url == room.get_absolute_url()
    assert Room.objects.get().host.player == ada


def test_the_seat_follows_one_who_signs_in_from_its_room_whatever_they_answer(
    browser, guest, room, ada, daily
):
    other = seats.create_room(guest, "Wren", EASY, clock.now())
    miss(guest, daily)
    assert room.code in sign_in(browser, next=room.get_absolute_url()).url
    assert answer(browser, "no", next=room.get_absolute_url()).url == room.get_absolute_url()
    assert (room.seats.get().player, other.seats.get().player) == (ada, guest)


def test_the_door_of_a_daily_race_warns_guests_and_those_who_share_their_browser(
    browser, guest, ada, daily
):
    room = seats.create_room(make_account("host"), "Host", EASY, clock.now(), on_daily=True)
    look(guest, daily)
    assert "first, or this Daily will be unranked" in browser.get(room.get_absolute_url()).text
    sign_in(browser)
    assert "here it is unranked" in browser.get(room.get_absolute_url()).text


def test_a_seat_that_has_raced_is_history_and_stays_after_a_no(browser, guest, ada):
    room = race([guest, make_account("bo")])
    sign_in(browser, next=room.get_absolute_url())
    assert "1 race" in browser.get(QUESTION).text
    answer(browser, "no")
    assert Lane.objects.get(place=1).seat.player == guest


@pytest.mark.parametrize("status", [SeatStatus.LEFT, SeatStatus.REMOVED])
def test_an_accounts_old_seat_takes_the_guests_races_but_a_removal_stands(
    browser, guest, ada, status
):
    room = race([guest, make_account("bo")])
    room.seats.create(player=ada, name="Ada", status=status)
    sign_in(browser)
    answer(browser, "yes")
    seat = Lane.objects.get(place=1).seat
    assert seat.player == ada
    assert seat.status == (SeatStatus.HERE if status == SeatStatus.LEFT else status)
    assert (Room.objects.get().host == seat) == (status == SeatStatus.LEFT)


def test_signing_in_during_the_countdown_keeps_the_lane_and_the_rank(browser, room, ada, daily):
    race_the_daily(room)
    assert sign_in(browser).url.startswith(QUESTION)
    answer(browser, "yes")
    lane = Lane.objects.get()
    assert (lane.is_open, lane.attempt.player, lane.attempt.ranked) == (True, ada, True)


def test_a_win_displaces_a_lane_that_the_account_never_began(browser, guest, ada, daily):
    won = solve(guest, daily)
    race_the_daily(seats.create_room(ada, "Ada", EASY, clock.now()))
    sign_in(browser)
    answer(browser, "yes")
    assert ada.attempts.get() == won
    assert Lane.objects.get().outcome == Outcome.ABANDONED


def test_an_unticked_daily_race_stays_with_its_seat(browser, guest, room, ada, daily):
    race_the_daily(room)
    sign_in(browser)
    answer(browser, "yes", untick=guest.attempts.all())
    lane = Lane.objects.get()
    assert (lane.is_open, lane.seat.player, lane.attempt.player) == (True, guest, guest)


def test_a_lobby_warns_of_any_daily_that_its_host_could_still_choose(browser, guest, room, ada):
    for track in ("campfires/medium", "campfires/hard"):
        look(guest, make_daily(track=track))
    sign_in(browser, next=room.get_absolute_url())
    page = browser.get(room.get_absolute_url()).text
    assert re.search(r"here they are unranked: Campfires \w+, Campfires \w+\.", page)
