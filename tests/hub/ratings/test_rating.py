"""Which races move a rating, which way, and when."""

import pytest
from django.urls import reverse

from hub import lifecycle
from hub.accounts.guests import create_guest
from hub.races import messages
from hub.races.actions.seats import close_idle, close_room
from hub.races.actions.start import do_what_is_due
from hub.races.models import Ghost, Seat
from hub.races.rating_report import rating_report
from hub.ratings.models import Rating
from hub.ratings.scale import CEILING, NEW, SETTLED_AFTER
from leaderboards.actions import rulings
from leaderboards.queries.players import history_of
from tests.hub.ratings.conftest import (
    FAST,
    SLOW,
    ask,
    assert_rebuilds,
    finish,
    lane_of,
    look,
    rating_of,
)
from tests.support.factories import browser_of, make_account
from tests.support.playing import quick_race, race, start_quick_race
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db
FLOOR = "emberfall/floor"


def run_out(started, time):
    time.now = started.ends_at
    do_what_is_due(started.room_id, time.now)


def score_and_stop(player):
    look(player)
    player.attempts.update(score=50)


def test_a_win_raises_a_rating_and_leaves_a_recordings_player_alone(ada, bob):
    first = quick_race(ada, SLOW)
    second = quick_race(bob, FAST)
    assert first.rating_change < 0 < second.rating_change
    assert rating_of(ada).shown == NEW.shown + first.rating_change
    assert rating_report(second) == (1500, rating_of(bob).shown, second.rating_change, True, 7, "")
    assert_rebuilds()


def test_a_private_race_is_not_rated(ada, bob):
    race([ada, bob])
    assert not Rating.objects.exists()
    assert rating_report(lane_of(ada)) is None


def test_a_rating_settles_and_pacers_take_it_no_further_than_the_ceiling(ada):
    lanes = [quick_race(ada, FAST) for _ in range(SETTLED_AFTER + 1)]
    assert [lane.is_provisional for lane in lanes] == [True] * SETTLED_AFTER + [False]
    assert str(rating_of(ada)) == str(CEILING)
    assert "only people" in rating_report(lanes[-1]).note
    assert_rebuilds()


def test_a_finisher_is_rated_without_waiting_for_the_others(ada, bob, time):
    started = start_quick_race(ada, bob)
    look(bob)
    change = finish(ada, FAST).rating_change
    assert change > 0
    assert lane_of(bob).rating_change is None
    run_out(started, time)
    assert lane_of(ada).rating_change == change
    assert lane_of(bob).rating_change < 0
    assert_rebuilds()


def test_a_quicker_finish_that_is_stored_second_corrects_the_first(ada, bob):
    start_quick_race(ada, bob)
    look(bob)
    change = finish(ada, FAST + 100).rating_change
    assert finish(bob, FAST).rating_change == change > lane_of(ada).rating_change
    assert_rebuilds()


@pytest.mark.parametrize("request_", [messages.GiveUp(), messages.Leave()])
def test_leaving_a_board_is_a_loss_and_leaving_before_it_is_not_rated(ada, bob, request_):
    start_quick_race(ada, bob)
    look(ada)
    assert ask(ada, request_).rating_change < 0
    assert ask(bob, request_).rating_change is None
    assert "never opened" in rating_report(lane_of(bob)).note
    assert rating_of(bob).skill == NEW
    assert_rebuilds()


def test_a_closed_tab_is_a_loss_even_if_nobody_looks_at_the_room_again(ada, time):
    start_quick_race(ada)
    look(ada)
    time.advance(hours=1)
    close_idle(time.now)
    assert lane_of(ada).rating_change < 0


def test_nothing_is_won_from_a_rival_who_never_came(ada, time):
    started = start_quick_race(ada, *(create_guest() for _ in range(3)))
    assert finish(ada, FAST).rating_change is None
    run_out(started, time)
    assert set(started.lanes.values_list("rating_change", flat=True)) == {None}
    assert history_of(ada, time.now).races.won == 0
    assert_rebuilds()


def test_one_who_comes_late_is_rated_after_all(ada, bob):
    start_quick_race(ada, bob)
    change = finish(ada, FAST).rating_change
    assert finish(bob, SLOW).rating_change < 0
    assert lane_of(ada).rating_change > change
    assert_rebuilds()


def test_a_room_that_staff_close_costs_nothing(ada, time):
    started = start_quick_race(ada)
    look(ada)
    close_room(started.room_id, time.now)
    assert (lane_of(ada).rating_change, rating_of(ada).races) == (0, 0)


def test_a_scored_race_is_rated_once_nobody_can_overtake_and_a_closed_tab_keeps_no_score(
    ada, bob, time
):
    started = start_quick_race(ada, bob, track=FLOOR)
    score_and_stop(bob)
    assert finish(ada, 60_000).rating_change is None
    assert "when the others have finished" in rating_report(lane_of(ada)).note
    run_out(started, time)
    assert lane_of(ada).rating_change > 0 > lane_of(bob).rating_change
    assert (lane_of(bob).score > 0, lane_of(bob).place) == (True, None)
    assert_rebuilds()


def test_a_score_stands_for_one_who_played_until_the_time_ran_out(ada, time):
    started = start_quick_race(ada, track=FLOOR)
    score_and_stop(ada)
    Seat.objects.update(seen_at=started.ends_at)
    run_out(started, time)
    assert lane_of(ada).place is not None


def test_a_race_that_is_decided_late_takes_its_turn(ada, bob, time):
    earlier = start_quick_race(ada, bob, track=FLOOR)
    look(bob)
    waiting = finish(ada, 30_000)
    time.advance(seconds=30)
    quick_race(ada, 30_000, track=FLOOR)
    run_out(earlier, time)
    waiting.refresh_from_db()
    assert rating_report(waiting).after == rating_report(lane_of(ada)).before
    assert rating_of(ada, FLOOR).races == 2
    assert_rebuilds()


def test_beating_only_pacers_is_no_win_over_people(ada, bob, time):
    assert quick_race(ada, FAST + 1000).place == quick_race(bob, FAST).place == 1
    assert history_of(ada, time.now).races == (0, 0, 0)
    assert history_of(bob, time.now).races == (1, 1, 1)


def test_a_guests_rating_follows_them_and_is_still_provisional(ada):
    guest = create_guest()
    quick_race(guest, FAST)
    skill = rating_of(guest).skill
    assert f"rating of {skill.shown}" in claim_page(guest, ada)
    lifecycle.merge_guest(guest, ada, signed_up=True)
    assert (rating_of(ada).skill, rating_of(ada).races) == (skill, 0)
    quick_race(ada, FAST)
    assert rating_of(ada).races == 1
    assert_rebuilds()


def test_signing_up_in_the_middle_of_a_race_leaves_it_a_guests(ada):
    guest = create_guest()
    start_quick_race(guest)
    lifecycle.merge_guest(guest, ada, signed_up=True)
    assert finish(ada, FAST).rating_change > 0
    assert rating_of(ada).races == 0
    assert_rebuilds()


def test_a_guests_races_do_not_move_the_rating_of_an_account_that_has_one(ada):
    quick_race(ada, SLOW)
    skill, guest = rating_of(ada).skill, create_guest()
    quick_race(guest, FAST)
    quick_race(guest, FAST)
    assert f"rating stays at {skill.shown}" in claim_page(guest, ada)
    lifecycle.merge_guest(guest, ada)
    assert rating_of(ada).skill == skill
    assert "as a guest" in rating_report(lane_of(ada)).note
    assert_rebuilds()


def claim_page(guest, account):
    browser = browser_of(guest)
    browser.force_login(account)
    return browser.get(reverse("claim_guest")).text


def test_a_deletion_changes_nobody_elses_rating(ada, bob):
    quick_race(ada, FAST)
    quick_race(bob, FAST + 1000)
    skill = rating_of(bob).skill
    assert Ghost.objects.filter(attempt__player=ada).exists()
    lifecycle.delete_player(ada)
    assert_rebuilds()
    assert [each.skill for each in Rating.objects.all()] == [skill]


def test_the_download_holds_the_rating_and_each_change(ada):
    lane = quick_race(ada, FAST)
    download = lifecycle.export_player(ada)
    assert [each["mu"] for each in download["ratings"]] == [rating_of(ada).mu]
    assert [each["rating_change"] for each in download["races"]] == [lane.rating_change]


@pytest.mark.django_db(transaction=True)
def test_finishes_a_ruling_and_a_deletion_at_once_leave_ratings_that_rebuild(ada, bob):
    recorded = quick_race(make_account("cat"), FAST)
    leaver = make_account("dan")
    start_quick_race(ada, bob, leaver)
    for player in (ada, bob, leaver):
        look(player)
    deeds = [
        lambda: finish(ada, FAST + 1000),
        lambda: finish(bob, FAST + 2000),
        lambda: rulings.remove_result(recorded.attempt),
        lambda: lifecycle.delete_player(leaver),
    ]
    at_once(lambda deed: deed(), deeds)
    assert lane_of(ada).rating_change > lane_of(bob).rating_change
    assert (lane_of(ada).place, lane_of(bob).place) == (1, 2)
    assert_rebuilds()
