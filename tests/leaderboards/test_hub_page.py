"""The parts of the hub page that show other people."""

import re

from hub.accounts.guests import create_guest
from hub.puzzles.models import Use
from hub.races.actions.seats import create_room
from hub.races.activity import Activity, racing_now
from hub.races.models import Lane, Race, Room
from hub.ratings.models import Rating
from leaderboards.actions import rulings
from leaderboards.circles import actions
from tests.support.clocks import NOON
from tests.support.factories import EASY, browser_of, make_account, make_puzzle
from tests.support.playing import quick_race, start_quick_race

FLOOR = "emberfall/floor"


def race(player, track=EASY, **settings):
    room = create_room(player, "", track, NOON, **settings)
    room.seats.update(status="here")
    terms = {"goal": 6, "spectators_see_boards": False, "number": 1, "track": track}
    times = {"starts_at": NOON, "ends_at": NOON.replace(minute=5)}
    room.race = Race.objects.create(room=room, puzzle=make_puzzle(use=Use.RACE), **terms, **times)
    room.save()
    return Lane.objects.create(race=room.race, seat=room.seats.get())


def lit_track(browser):
    return re.findall(r'primary" type="submit" name="track" value="(.*?)"', browser.get("/").text)


def test_everyone_racing_is_counted_and_only_accounts_in_public_are_named(client, ada, time):
    assert "Quiet now" in client.get("/").text
    lane = race(ada, is_public=True)
    race(create_guest(), is_public=True)
    race(make_account("hermit"))
    text = client.get("/").text
    assert "3 racing now</strong> · <bdi>ada</bdi>…" in text
    assert "hermit" not in text
    Lane.objects.filter(pk=lane.pk).update(outcome="won")
    assert racing_now(NOON) == Activity(2, ())
    assert racing_now(NOON.replace(minute=5)) == Activity(0, ())


def test_a_new_visitor_is_one_tap_from_a_quick_match_in_either_game(client, db, time):
    text = client.get("/").text
    address = re.search(r'quick-match" method="post" action="(.*?)"', text)[1]
    assert {EASY, FLOOR} < set(re.findall(r'name="track" value="(.*?)"', text))
    assert client.post(address, {"track": FLOOR}).url == Room.objects.get().get_absolute_url()


def test_the_track_last_raced_is_lit_and_a_rating_is_its_owners_alone(client, ada, time):
    assert lit_track(browser_of(ada)) == [EASY]
    race(ada, "campfires/hard")
    race(ada, FLOOR)
    Rating.objects.create(player=ada, track=FLOOR, mu=1523, last_lane=1)
    assert (lit_track(browser_of(ada)), lit_track(client)) == ([FLOOR], [EASY])
    assert "Rating 1523?" in browser_of(ada).get("/").text
    assert "1523?" not in client.get("/").text


def test_a_circle_shows_todays_leader_and_the_members_own_place(ada, played):
    circle = actions.create(ada, "<Ours>")
    assert "No results yet" in browser_of(ada).get("/").text
    outsider = played(make_account("outsider"), 0, 5).player
    for name, days_ago, seconds, relaxed in [("bo", 0, 20, 0), ("cy", 0, 9, 1), ("di", 1, 8, 0)]:
        member = played(make_account(name), days_ago, seconds, relaxed=bool(relaxed)).player
        actions.join(circle, member)
    attempt = played(ada, 0, 30)
    text = browser_of(ada).get("/").text
    for expected in ("&lt;Ours&gt;", "<strong>0:20.0</strong> <bdi>bo</bdi>", "2nd of 2"):
        assert expected in text
    assert "Ours" not in browser_of(outsider).get("/").text
    rulings.void(attempt.puzzle.daily)
    assert "No results yet" in browser_of(ada).get("/").text


def test_more_circles_take_no_more_queries(ada, played, django_assert_num_queries):
    played(ada, 0, 30)
    for name in "ABCD":
        actions.create(ada, name)
        browser = browser_of(ada)
        with django_assert_num_queries(13):  # One seeks stand-ins for the empty tracks.
            page = browser.get("/")
    assert [circle.name for circle in page.context["circles"]] == ["B", "C", "D"]


def test_someone_who_left_a_match_running_is_shown_the_way_back(client, ada, time):
    quick_race(ada)
    assert "Back to the race" not in browser_of(ada).get("/").text
    way_back = f'{start_quick_race(ada).room.get_absolute_url()}">Back to the race'
    assert way_back in browser_of(ada).get("/").text
    assert way_back not in client.get("/").text
    time.advance(minutes=5)
    assert way_back not in browser_of(ada).get("/").text
