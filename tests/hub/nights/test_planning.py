"""The form, the calendar file, and what becomes of a night that nobody is at."""

from datetime import timedelta

import pytest
from icalendar import Calendar

from hub import clock, lifecycle
from hub.accounts.guests import create_guest
from hub.nights.actions.plans import GIVEN_UP_AFTER
from hub.nights.actions.rounds import BREAK
from hub.nights.forms import LIMITS
from hub.nights.models import Night
from hub.nights.queries import points_in, table
from hub.nights.tasks import tend_nights
from hub.operations.actions import prune
from hub.puzzles.models import Reservation
from hub.races import messages
from hub.races.actions import requests, seats
from hub.races.state import load
from hub.races.tasks import tidy_rooms
from tests.hub.nights.conftest import MINUTE
from tests.support.factories import EASY, browser_of, make_account
from tests.support.playing import race_night, race_round

WEEK = timedelta(days=7)
TERMS = {"rounds": 2, "track": [EASY, "emberfall/floor", EASY], "limit": [60, 300, 60]}


def save(player, room, **changes):
    return browser_of(player).post(f"/races/{room.code}/plan/", TERMS | changes)


def event_of(client, night):
    response = client.get(f"{night.get_absolute_url()}calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    (event,) = Calendar.from_ical(response.content).walk("VEVENT")
    return event, response.content


def test_a_changed_or_cancelled_night_is_the_same_event_at_a_later_revision(ada, room, client):
    title, when = "Zoë, Bob; and co", clock.now() + WEEK
    assert save(ada, room, title=title, starts_at=when.isoformat()).status_code == 302
    night = Night.objects.get()
    assert [(x.track, x.limit) for x in night.rounds.all()] == [
        *[(EASY, MINUTE), ("emberfall/floor", 5 * MINUTE)]
    ]
    first, raw = event_of(client, night)
    assert "SUMMARY:Zoë\\, Bob\\; and co".encode() in raw
    assert (first.start, first["url"]) == (when, f"http://testserver/races/{room.code}/")
    assert title in client.get(room.get_absolute_url()).text

    save(ada, room, starts_at=(when + MINUTE).isoformat())
    moved, _ = event_of(client, night)
    save(ada, room, cancel="")
    cancelled, _ = event_of(client, night)
    assert moved.start == when + MINUTE
    assert [(x["uid"], x["sequence"], x["status"]) for x in (first, moved, cancelled)] == [
        (first["uid"], 0, "CONFIRMED"),
        (first["uid"], 1, "CONFIRMED"),
        (first["uid"], 2, "CANCELLED"),
    ]
    assert "has been cancelled" in client.get(room.get_absolute_url()).text
    assert lifecycle.export_player(ada)["race_nights"][0]["code"] == room.code


@pytest.mark.parametrize(
    "wrong",
    [
        *[{"rounds": 13}, {"rounds": 4}, {"track": ["chess/blitz"] * 2}, {"limit": [1, 1]}],
        *[{"starts_at": "2001-01-01T10:00"}, {"starts_at": "9999-12-31T23:59-23:00"}],
        *[{"title": "x" * 61}, {"title": "a\u202eb"}],
    ],
    ids=str,
)
def test_a_bad_plan_is_refused_with_a_reason(ada, room, wrong):
    assert "errorlist" in save(ada, room, **wrong).text
    assert not Night.objects.exists()


def test_no_round_outlasts_a_seat():
    assert timedelta(seconds=max(LIMITS)) < seats.SEAT_KEPT


def test_only_the_host_changes_it_and_only_until_it_begins(ada, room, plan):
    night, bob = plan(), make_account("bob")
    assert save(bob, room).status_code == 404
    seats.join(room.pk, bob, "Bob", clock.now())
    save(bob, room, title="Mine")
    save(bob, room, cancel="")
    race_round(night, [ada])
    save(ada, room, title="Too late")
    save(ada, room, cancel="")
    night = Night.objects.get()
    assert (night.title, night.state, night.revision) == ("", "running", 0)


def test_a_room_planned_a_week_ahead_stays_open_and_keeps_its_host(ada, room, plan, time):
    night = plan(starts_in=WEEK)
    time.now += WEEK / 2
    seats.join(room.pk, create_guest(), "Early", clock.now())
    seats.mark_present([], [room.pk], clock.now())
    tend_nights()
    assert not Reservation.objects.exists()
    time.now = night.starts_at - 5 * MINUTE
    tidy_rooms()
    tend_nights()
    room.refresh_from_db()
    assert (room.closed_at, room.host.player) == (None, ada)
    assert Reservation.objects.current(clock.now()).get().holder == room.topic

    time.now = night.starts_at + GIVEN_UP_AFTER + MINUTE
    tend_nights()
    tidy_rooms()
    night = Night.objects.get()
    assert (night.state, night.room.closed_at) == ("cancelled", clock.now())


def test_whoever_planned_it_gets_the_room_back(ada, room, plan, time):
    plan()
    time.now += MINUTE
    bob = seats.join(room.pk, create_guest(), "Bob", clock.now())
    seats.mark_present([bob.pk], [room.pk], clock.now())
    assert load(room.pk, clock.now()).room.host == bob
    seats.arrive(room.code, ada, clock.now())
    assert load(room.pk, clock.now()).room.host.player == ada


def test_a_round_that_came_due_in_an_outage_waits_for_everyone_to_return(ada, room, plan, time):
    race_round(plan(), [ada])
    time.now += 5 * MINUTE
    state = load(room.pk, clock.now())
    assert (state.night.round, state.next_round_at) == (1, clock.now() + BREAK)
    time.now += BREAK
    assert load(room.pk, clock.now()).night.round == 2


def test_a_deserted_night_ends_and_its_results_outlast_the_room(ada, room, plan, time):
    night = plan(rounds=3)
    race_round(night, [ada])
    time.now += GIVEN_UP_AFTER + MINUTE
    tend_nights()
    assert Night.objects.get().state == "over"
    time.now += WEEK
    tidy_rooms()
    time.now += 20 * WEEK
    prune(clock.now())
    browser = browser_of(ada)
    assert night.get_absolute_url() in browser.get(room.get_absolute_url()).text
    assert "The final table" in browser.get(night.get_absolute_url()).text
    assert browser_of(make_account("eve")).get(night.get_absolute_url()).status_code == 404


def test_closing_the_room_ends_the_night(ada, room, plan):
    race_round(plan(), [ada])
    seats.close_room(room.pk, clock.now())
    assert Night.objects.get().state == "over"


def test_the_table_hides_the_name_of_someone_removed_or_deleted(ada):
    bob, cy = make_account("bob"), make_account("cy")
    night = race_night([ada, bob, cy], [bob, cy, ada])
    room = load(night.room_id, clock.now()).room
    requests.perform(room.pk, room.host_id, messages.Remove(bob.seats.get().pk), clock.now())
    lifecycle.delete_player(cy)
    assert [(x.name, x.points) for x in table(night)] == [
        *[("Former player", 3), ("Former player", 2), ("ada", 1)]
    ]
    assert sorted(points_in([night.pk])) == [(night.pk, ada.pk, 1), (night.pk, bob.pk, 3)]


def test_a_hundred_racers_are_read_in_as_many_queries_as_one(
    ada, room, plan, django_assert_num_queries
):
    night, guests = plan(), [create_guest() for _ in range(99)]
    for guest in guests:
        seats.join(room.pk, guest, "", clock.now())
    race_round(night, guests[:3])
    with django_assert_num_queries(6):
        rows = load(room.pk, clock.now()).night.table
    assert [(x.place, x.points) for x in rows] == [(1, 100), (2, 99), (3, 98), *[(4, 0)] * 97]
