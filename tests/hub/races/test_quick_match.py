from datetime import timedelta

import pytest

from hub import clock
from hub.accounts.guests import create_guest
from hub.puzzles.models import Use
from hub.races import messages
from hub.races.actions import requests
from hub.races.actions.quick import GROUP, LATE, quick_match
from hub.races.actions.seats import join
from hub.races.actions.start import COUNTDOWN, GATHERING, do_what_is_due
from hub.races.models import Lane, Room
from hub.races.tasks import tidy_rooms
from hub.ratings.models import Rating
from tests.hub.races.conftest import Person
from tests.support.factories import EASY, make_puzzle, play_through
from tests.support.playing import quick_race, start_quick_race
from tests.support.threads import at_once


def test_strangers_share_a_room_that_starts_by_itself_and_rematches_only_the_willing(
    open_socket, time
):
    people = []
    for _ in range(2):
        make_puzzle(use=Use.RACE, in_stock=True)
        guest = create_guest()
        people.append(Person(open_socket, quick_match(guest, "Sam", EASY, time.now), guest))
    first, second = people
    assert first.refusal("start", race=1) == "not_host"
    time.now += GATHERING
    assert [lane["name"] for lane in first.sees_phase("countdown")["race"]["lanes"]] == [
        "Sam",
        "Sam 2",
    ]
    time.advance(seconds=5)
    for person in people:
        person.send("give_up")
    second.sees_phase("results")
    second.send("rematch", race=2)
    first.sees(lambda room: room["starts_by_itself_in_ms"])
    time.now += GATHERING
    assert [lane["seat"] for lane in first.sees_phase("countdown")["race"]["lanes"]] == [
        second.seat
    ]


def match(player=None, track=EASY):
    return quick_match(player or create_guest(), "", track, clock.now()).pk


def rated(mu):
    return Rating.objects.create(player=create_guest(), track=EASY, mu=mu).player


def test_the_board_comes_within_ten_seconds_of_the_tap(db, time):
    tapped_at = time.now
    race = start_quick_race(create_guest())
    assert race.starts_at - tapped_at == timedelta(seconds=9)


def test_a_room_is_shared_only_on_one_level_while_it_has_space_and_time(db, time):
    group = {match() for _ in range(GROUP)}
    assert len(group) == 1
    others = [match(), match(track="campfires/hard")]
    time.now += GATHERING + LATE
    assert len({*group, *others, match()}) == 4


def test_two_who_wait_meet_however_unlike_and_however_late(db, time):
    first = match(rated(900))
    time.now += GATHERING
    assert match(rated(2400)) == first


def test_in_a_crowd_each_joins_those_nearest_in_rating(db):
    (weak,) = {match(rated(1000)) for _ in range(4)}
    strong = match(rated(2000))
    assert strong != weak
    assert [match(rated(mu)) for mu in (1900, 1100, 1400)] == [strong, weak, strong]


def test_a_quick_match_meets_one_who_asked_for_a_rematch(db, time):
    lane = quick_race(create_guest())
    requests.perform(lane.race.room_id, lane.seat_id, messages.Rematch(2), time.now)
    assert match() == lane.race.room_id


def test_a_second_tap_changes_nothing_until_the_race_is_finished(transactional_db, ada, time):
    make_puzzle(use=Use.RACE, in_stock=True)
    room_id = match(ada)
    assert match(ada) == room_id
    time.now += GATHERING
    do_what_is_due(room_id, time.now)
    assert match(ada) == room_id
    time.now += COUNTDOWN
    lane = Lane.objects.get()
    play_through(lane.attempt, lane.race.puzzle.line[:1])
    assert match(ada) == match(ada, "campfires/hard") == room_id
    assert Lane.objects.get().is_open


def test_one_who_changes_level_before_seeing_the_board_is_in_one_race_only(transactional_db, ada):
    first, second = match(ada), match(ada, "campfires/hard")
    timers = dict(Room.objects.values_list("pk", "starts_by_itself_at"))
    assert timers[first] is None
    assert timers[second] is not None


def test_a_finisher_starts_the_next_race_while_a_stranger_idles(db, ada, time):
    race = start_quick_race(ada, create_guest())
    play_through(race.lanes.first().attempt, race.puzzle.line, ms=30_000)
    time.advance(seconds=30)
    assert start_quick_race(ada).room_id != race.room_id
    assert [lane.outcome for lane in race.lanes.all()] == ["won", "open"]


def test_a_race_that_everyone_walked_away_from_ends_soon_after_its_limit(transactional_db, time):
    race = start_quick_race(create_guest())
    time.now = race.ends_at
    tidy_rooms()
    assert race.lanes.get().outcome == "expired"


@pytest.mark.parametrize("ending", ["solve", "give up", "time limit"])
def test_a_latecomers_race_is_timed_as_soon_as_the_last_one_ends(open_socket, time, ending):
    make_puzzle(use=Use.RACE, in_stock=True)
    guest, late = create_guest(), create_guest()
    first = Person(open_socket, quick_match(guest, "", EASY, time.now), guest)
    time.now += GATHERING
    first.sees_phase("countdown")
    time.advance(seconds=6)
    join(first.room.pk, late, "", time.now)
    watcher = Person(open_socket, first.room, late)
    if ending == "solve":
        first.sit_down()
        first.table.ask("resume")
        first.solve()
    elif ending == "give up":
        first.send("give_up")
    else:
        time.advance(minutes=5)
    assert watcher.sees(lambda room: room["starts_by_itself_in_ms"])["phase"] == "results"


def test_people_who_ask_at_one_moment_find_each_other(transactional_db, time):
    guests = [create_guest() for _ in range(4)]
    assert len(set(at_once(lambda guest: quick_match(guest, "", EASY, time.now).pk, guests))) == 1
