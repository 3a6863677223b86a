"""Which board a quick match gets, and whose runs fill its lanes."""

import pytest

from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import may_see_answer
from hub.lifecycle import delete_player
from hub.puzzles.models import Puzzle, ReviewStatus, StaffPreview
from hub.races import messages, rotation
from hub.races.actions import requests
from hub.races.actions.quick import quick_match
from hub.races.actions.start import GATHERING, do_what_is_due
from hub.races.models import QuickBoard
from hub.races.queries import ghosts_in
from hub.races.tasks import tidy_rooms
from hub.ratings.models import Rating
from hub.ratings.scale import SETTLED_AFTER
from tests.support.factories import EASY, make_account, play_through
from tests.support.playing import quick_race, start_quick_race
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


def rate(player, mu=1500, races=SETTLED_AFTER):
    fields = {"mu": mu, "sigma": 80, "races": races}
    Rating.objects.update_or_create(fields, player=player, track=EASY)
    return player


def recordings_in(race):
    return [ghost.attempt_id for ghost in ghosts_in(race) if ghost.kind == "recording"]


def give_up(race, time):
    lane = race.lanes.get()
    play_through(lane.attempt, [])
    requests.perform(race.room_id, lane.seat_id, messages.GiveUp(), time.now)
    return lane


@pytest.mark.parametrize(("people", "ghosts"), [(1, 3), (2, 2), (4, 0), (5, 0)])
def test_pacers_fill_the_empty_lanes_of_a_new_site(people, ghosts):
    race = start_quick_race(*(create_guest() for _ in range(people)))
    assert [ghost.kind for ghost in ghosts_in(race)] == ["pacer"] * ghosts
    assert len({ghost.name for ghost in ghosts_in(race)}) == ghosts
    assert {lane.rivals for lane in race.lanes.all()} == {people + ghosts - 1}


def test_the_second_visitor_races_the_first_ones_run_on_the_same_board():
    first = quick_race(create_guest(), ms=42_000)
    race = start_quick_race(create_guest())
    recording, *pacers = ghosts_in(race)
    assert race.puzzle == first.race.puzzle
    assert (recording.name, recording.finished_ms) == (first.seat.name, 42_000)
    assert recording.trail == [[7000 * fires, fires, 0] for fires in range(1, 7)]
    assert [each.kind for each in pacers] == ["pacer", "pacer"]


def test_nobody_gets_a_board_twice_even_after_giving_it_up(time):
    quick_race(create_guest())
    guest = create_guest()
    met = give_up(start_quick_race(guest), time).race.puzzle
    assert len({met, *(quick_race(guest).race.puzzle for _ in range(3))}) == 4


def test_a_board_that_one_of_the_racers_has_met_is_given_to_none_of_them():
    met = quick_race(guest := create_guest()).race.puzzle
    assert start_quick_race(create_guest(), guest).puzzle != met


def test_staff_do_not_get_a_board_that_they_have_seen_at_the_desk(ada):
    puzzle = quick_race(make_account("ben")).race.puzzle
    StaffPreview.objects.note(ada.pk, puzzle.game, puzzle.fingerprint)
    assert start_quick_race(ada).puzzle != puzzle


def test_a_rejected_board_is_given_to_nobody_else():
    puzzle = quick_race(create_guest()).race.puzzle
    Puzzle.objects.filter(pk=puzzle.pk).update(status=ReviewStatus.REJECTED)
    assert start_quick_race(create_guest()).puzzle != puzzle


RACERS = {
    "guest": lambda name: create_guest(),
    "provisional": make_account,
    "settled": lambda name: rate(make_account(name)),
}


@pytest.mark.parametrize("scout", RACERS)
@pytest.mark.parametrize("racer", RACERS)
def test_a_board_never_goes_from_a_racer_who_is_cheap_to_become_to_a_dearer_one(scout, racer):
    scouted = quick_race(RACERS[scout]("scout")).race.puzzle
    is_given = start_quick_race(RACERS[racer]("racer")).puzzle == scouted
    assert is_given == (list(RACERS).index(scout) >= list(RACERS).index(racer))


def test_one_guests_look_takes_a_board_from_every_account(time):
    puzzle = quick_race(make_account("ben")).race.puzzle
    assert give_up(start_quick_race(create_guest()), time).race.puzzle == puzzle
    assert start_quick_race(make_account("cy")).puzzle != puzzle


def test_the_recordings_nearest_in_rating_are_chosen_and_far_ones_never():
    guests = [create_guest() for _ in range(6)]
    race = start_quick_race(*guests)
    runs = [play_through(x.attempt, race.puzzle.line, ms=30_000).pk for x in race.lanes.all()]
    for guest, mu in zip(guests, (900, 1400, 1450, 1620, 1700, 2300), strict=True):
        rate(guest, mu)
    assert recordings_in(start_quick_race(rate(create_guest(), 1500))) == [
        runs[x] for x in (2, 1, 3)
    ]
    assert recordings_in(start_quick_race(rate(create_guest(), 2400))) == [runs[5]]


@pytest.mark.parametrize("fate", ["banned", "deleted", "removed", "held"])
def test_a_discredited_run_leaves_the_recordings(ada, time, fate):
    ada_ran, ben_ran = quick_race(ada), quick_race(make_account("ben"))
    if fate == "banned":
        Player.objects.filter(pk=ada.pk).update(is_active=False)
    elif fate == "deleted":
        delete_player(ada)
    else:
        Attempt.objects.filter(pk=ada_ran.attempt_id).update(**{f"{fate}_at": time.now})
    assert recordings_in(start_quick_race(make_account("cy"))) == [ben_ran.attempt_id]
    is_named = fate in ("removed", "held")
    assert ghosts_in(ben_ran.race)[0].name == ("ada" if is_named else "Former player")


def test_the_answer_is_kept_from_one_who_gave_up_until_the_last_run_is_over(
    transactional_db, monkeypatch, time
):
    monkeypatch.setattr(rotation, "MOST_RUNS", 3)
    solver = quick_race(create_guest())
    quitter = give_up(start_quick_race(create_guest()), time)

    def sees_answer(lane):
        return may_see_answer(Attempt.objects.get(pk=lane.attempt_id), time.now)

    time.advance(hours=1)
    assert (sees_answer(solver), sees_answer(quitter)) == (True, False)
    last = start_quick_race(create_guest())
    assert last.puzzle == solver.race.puzzle != start_quick_race(create_guest()).puzzle
    assert not sees_answer(quitter)
    time.now = last.ends_at
    assert sees_answer(quitter)


def test_a_board_is_not_given_out_if_it_would_retire_during_the_race(time):
    puzzle = quick_race(create_guest()).race.puzzle
    time.now = puzzle.secret_until
    time.advance(minutes=-4)
    assert start_quick_race(create_guest()).puzzle != puzzle
    time.advance(minutes=4)
    tidy_rooms()
    assert not QuickBoard.objects.filter(puzzle=puzzle).exists()


def test_a_dry_pool_falls_back_on_a_board_that_has_no_recording(time):
    puzzle = give_up(start_quick_race(create_guest()), time).race.puzzle
    room = quick_match(create_guest(), "", EASY, time.now)
    do_what_is_due(room.pk, time.now + GATHERING)
    room.refresh_from_db()
    assert room.race.puzzle == puzzle


def test_rooms_that_start_at_once_do_not_overrun_a_board(transactional_db, monkeypatch, time):
    monkeypatch.setattr(rotation, "MOST_RUNS", 3)
    puzzle, rooms = quick_race(create_guest()).race.puzzle, []
    for _ in range(4):
        rooms.append(quick_match(create_guest(), "", EASY, time.now).pk)
        time.advance(seconds=10)
    at_once(lambda room_id: do_what_is_due(room_id, time.now), rooms)
    assert puzzle.attempts.count() == 3
