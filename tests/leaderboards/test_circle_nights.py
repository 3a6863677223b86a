from datetime import timedelta
from urllib.parse import urlencode

import pytest

from hub import clock
from hub.nights.models import Night
from hub.races.actions import seats
from leaderboards.actions import rulings
from leaderboards.circles import actions, models
from leaderboards.seasons.actions import settle
from leaderboards.seasons.queries import standings
from tests.support.clocks import TODAY
from tests.support.factories import EASY, browser_of, make_account, make_season
from tests.support.playing import race_night

WEEK = timedelta(days=7)
TERMS = {"title": "Friday", "rounds": 1, "track": EASY, "limit": 60}


@pytest.fixture
def bob(db):
    return make_account("bob")


@pytest.fixture
def circle(ada, bob):
    made = actions.create(ada, "Office")
    actions.join(made, bob)
    return made


def plan(player, circle, path="new", **changes):
    terms = TERMS | {"starts_at": (clock.now() + WEEK).isoformat()} | changes
    return browser_of(player).post(f"{circle.get_absolute_url()}nights/{path}/", terms)


def test_an_organiser_plans_a_night_that_members_see_and_another_can_take_over(ada, bob, circle):
    assert plan(bob, circle).status_code == 403
    plan(ada, circle)
    night = Night.objects.get()
    page = browser_of(bob).get(circle.get_absolute_url()).text
    for shown in ("Friday", "counts-down", "calendar.ics", f'"{night.room.get_absolute_url()}"'):
        assert shown in page
    assert "Change or cancel" not in page
    own_page = browser_of(bob).get(f"{circle.get_absolute_url()}nights/{night.pk}/").text
    for counting_down in (page, own_page):  # A countdown never trusts the device's clock.
        assert f'data-now="{clock.now().isoformat()}"' in counting_down

    actions.appoint(circle, bob.pk, is_organiser=True)
    plan(bob, circle, f"{night.pk}/change", title="Saturday")
    night = Night.objects.get()
    assert (night.title, night.room.host.player) == ("Saturday", bob)
    plan(ada, circle, f"{night.pk}/change", cancel="")
    assert "Cancelled" in browser_of(bob).get(circle.get_absolute_url()).text
    plan(ada, circle, f"{night.pk}/change")
    assert Night.objects.get().state == "cancelled"


def test_the_door_tells_whoever_would_earn_nothing_in_a_season(ada, bob, circle, client):
    plan(ada, circle)
    door = Night.objects.get().room.get_absolute_url()
    visitor, outsider, member = (
        each.get(door).text for each in (client, browser_of(make_account("cy")), browser_of(bob))
    )
    assert urlencode({"next": door}) + '">If you are one, sign in first' in visitor
    assert "members earn points" in outsider
    assert "sign in first" not in outsider
    assert "members earn points" not in member
    assert circle.name not in visitor + outsider


def test_a_circle_plans_only_so_many(ada, circle, monkeypatch):
    monkeypatch.setattr(models, "MOST_NIGHTS_PLANNED", 1)
    plan(ada, circle)
    assert "can have 1 race nights" in plan(ada, circle).text
    assert Night.objects.count() == 1


def test_a_member_who_was_not_there_reads_the_results_after_the_room_closes(ada, bob, circle):
    guest_star = make_account("cy")
    night = race_night([ada, guest_star], [guest_star, ada], circle=circle)
    seats.close_room(night.room_id, clock.now())
    browser, address = browser_of(bob), f"{circle.get_absolute_url()}nights/{night.pk}/"
    assert "1.&nbsp;<bdi>cy</bdi>" in browser.get(circle.get_absolute_url()).text
    assert address in browser.get(f"{circle.get_absolute_url()}nights/").text
    assert "night-podium" in browser.get(address).text
    assert browser_of(guest_star).get(address).status_code == 404


def test_only_the_circles_nights_count_in_its_season_and_a_ruling_follows(ada, bob, circle, time):
    season = make_season(circle, TODAY, TODAY + WEEK)
    race_night([ada, bob], [ada, bob])
    night = race_night([ada, bob], [bob, ada], [bob], circle=circle)
    time.now += WEEK / 2
    settle(season, clock.now())

    def points():
        return [(row.name, row.points) for row in standings(season, clock.now())]

    assert points() == [("bob", 30), ("ada", 25)]
    for attempt in bob.attempts.filter(lane__race__round__night=night):
        rulings.remove_result(attempt)
    assert points() == [("ada", 30)]
