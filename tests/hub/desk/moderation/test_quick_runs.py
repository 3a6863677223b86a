"""Holds and rulings on a quick match's run reach places, ratings and recordings."""

from hub.moderation.models import Flag
from hub.races.rating_report import rating_report
from hub.races.rotation import recorded_lanes
from tests.hub.desk.staff import rows_of
from tests.hub.ratings.conftest import FAST, assert_rebuilds, finish, lane_of, rating_of
from tests.support.factories import browser_of, make_account
from tests.support.playing import quick_race, start_quick_race


def test_a_run_that_no_person_could_enter_is_a_loss_until_it_is_restored(ada, moderator, act):
    lane = quick_race(ada, ms=300)
    assert (lane.place, lane.rating_change < 0) == (None, True)
    assert "until a moderator restores it" in rating_report(lane).note
    assert not recorded_lanes().exists()
    listed = browser_of(moderator).get("/admin/results/")
    assert rows_of(listed) == [lane.attempt]
    assert "Campfires Easy, quick match" in listed.text

    act(f"results/{lane.attempt_id}/", ruling="restore")
    assert (lane_of(ada).place, lane_of(ada).rating_change > 0) == (1, True)
    assert list(recorded_lanes()) == [lane]
    assert_rebuilds()


def test_a_flagged_run_is_rated_but_is_no_recording_until_it_is_dismissed(ada, act):
    lane = quick_race(ada, ms=4_000)
    assert Flag.objects.waiting().get().attempt == lane.attempt
    assert lane.rating_change > 0
    assert not recorded_lanes().exists()
    act(f"results/{lane.attempt_id}/", ruling="dismiss")
    assert recorded_lanes().exists()


def test_removing_a_run_repays_those_who_lost_to_it_live_or_recorded(ada, act):
    live, later = make_account("bob"), make_account("cy")
    start_quick_race(ada, live)
    run = finish(ada, FAST)
    finish(live, FAST + 2000)
    quick_race(later, FAST + 1000)
    before = [rating_of(each).mu for each in (ada, live, later)]

    act(f"results/{run.attempt_id}/", ruling="remove")
    assert [lane_of(each).place for each in (ada, live, later)] == [None, 1, 1]
    assert rating_of(ada).mu < 1500
    assert rating_of(live).mu > before[1]
    assert rating_of(later).mu > before[2]
    assert run not in recorded_lanes()
    assert_rebuilds()

    act(f"results/{run.attempt_id}/", ruling="restore")
    assert [rating_of(each).mu for each in (ada, live, later)] == before


def test_a_moderator_who_watches_a_run_is_never_given_its_board(ada, moderator):
    lane = quick_race(ada)
    assert "replay" in browser_of(moderator).get(f"/admin/results/{lane.attempt_id}/").context
    assert start_quick_race(moderator).puzzle != lane.race.puzzle


def test_nor_may_they_watch_it_while_they_race_that_board(ada, moderator):
    lane = quick_race(ada)
    assert start_quick_race(moderator).puzzle == lane.race.puzzle
    page = browser_of(moderator).get(f"/admin/results/{lane.attempt_id}/")
    assert "replay" not in page.context
    assert "You are racing on this board" in page.text
