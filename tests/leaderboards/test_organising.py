"""The pages on which a circle and its seasons are run."""

import html
import re

import pytest
from django.urls import reverse

from hub.dailies.calendar import DAY
from leaderboards import feed
from leaderboards.circles import actions
from leaderboards.circles.models import Circle
from leaderboards.seasons import models
from leaderboards.seasons.models import Season
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_account, make_season

TERM = {
    "name": " Spring  term ",
    "first_day": TODAY,
    "last_day": TODAY + 13 * DAY,
    "tracks": [EASY],
    "weekdays": range(5),
    "best_days": "",
}


@pytest.fixture
def circle(ada, time):
    """Ada owns it, Ben helps to run it, and Cy and Dee are members."""
    time.now = NOON - 30 * DAY
    circle = actions.create(ada, "Wrens")
    circle.ben, circle.cy, circle.dee = members = [make_account(x) for x in ("ben", "cy", "dee")]
    for player in members:
        actions.join(circle, player)
    actions.appoint(circle, circle.ben.pk, is_organiser=True)
    time.now = NOON
    return circle


def post(player, route, *args, **fields):
    return browser_of(player).post(reverse(route, args=args), fields)


def rows(text):
    found = re.findall(r"<tr.*? data-entry.*?</tr>", text)
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in found]


def test_an_organiser_makes_a_season_whose_page_states_its_rule(circle):
    made = post(circle.ben, "new_season", circle.token, **TERM)
    season = Season.objects.get()
    assert (season.name, season.weekdays, season.best_days) == ("Spring term", [0, 1, 2, 3, 4], 8)
    page = browser_of(circle.cy).get(made.url).text
    for told in ("30, 25, 22, 20 for the first four", "best 8 days", "Mon, Tue, Wed, Thu, Fri"):
        assert told in page
    assert "Delete the season" not in page
    assert made.url in browser_of(circle.cy).get(circle.get_absolute_url()).text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"last_day": TODAY - DAY}, "before the first day"),
        ({"first_day": TODAY - 9 * DAY, "last_day": TODAY - DAY}, "has passed"),
        ({"last_day": TODAY + 366 * DAY}, "a year at most"),
        ({"first_day": "0001-01-01"}, "more than a year from today"),
        ({"last_day": "9999-12-31"}, "a year at most"),
        ({"last_day": TODAY, "weekdays": [0]}, "None of these falls"),
        ({"best_days": 11}, "only 10 days that count"),
        ({"tracks": []}, "at least one Daily"),
        ({"weekdays": []}, "at least one day"),
    ],
)
def test_a_season_that_makes_no_sense_is_refused_with_its_cause(circle, ada, fields, cause):
    page = post(ada, "new_season", circle.token, **TERM | fields).text
    assert cause in page
    assert "Spring  term" in page
    assert not Season.objects.exists()


def test_a_circle_keeps_only_so_many_seasons(circle, ada, monkeypatch):
    monkeypatch.setattr(models, "MOST_SEASONS", 1)
    make_season(circle, TODAY, TODAY)
    assert "Delete an old one" in post(ada, "new_season", circle.token, **TERM).text


def test_a_season_can_be_changed_until_it_is_over_and_deleted_at_any_time(circle, ada, time):
    season = make_season(circle, TODAY, TODAY)
    post(ada, "change_season", circle.token, season.pk, **TERM)
    time.now += 15 * DAY
    post(ada, "change_season", circle.token, season.pk, **TERM | {"last_day": TODAY + 40 * DAY})
    assert Season.objects.get().last_day == TERM["last_day"]
    post(ada, "delete_season", circle.token, season.pk)
    assert not Season.objects.exists()


def test_each_role_may_do_only_its_own_part(circle, ada):
    season, token = make_season(circle, TODAY, TODAY), circle.token
    organising = [
        *(("new_season", token), ("circle_settings", token), ("renew_circle", token)),
        *(("change_season", token, season.pk), ("delete_season", token, season.pk)),
        ("remove_from_circle", token, circle.dee.pk),
    ]
    owning = [("appoint_in_circle", token), ("delete_circle", token)]
    assert {post(make_account("out"), *organising[0]).status_code} == {404}
    assert {post(circle.cy, *each).status_code for each in organising + owning} == {403}
    assert {post(circle.ben, *each).status_code for each in owning} == {403}
    assert {post(circle.ben, *each).status_code for each in organising} == {200, 302}
    post(ada, "appoint_in_circle", token, member=circle.cy.pk)
    for peer in (ada, circle.cy):
        assert post(circle.ben, "remove_from_circle", token, peer.pk).status_code == 404
    post(ada, "appoint_in_circle", token, dismiss=circle.ben.pk, member=circle.ben.pk)
    assert [circle.is_organiser(x) for x in (ada, circle.ben, circle.cy)] == [True, False, True]


def test_a_circle_is_renamed_passes_to_an_organiser_and_is_deleted(circle, ada):
    post(circle.ben, "circle_settings", circle.token, name="<b>Robins")
    assert "&lt;b&gt;Robins" in browser_of(ada).get(circle.get_absolute_url()).text
    actions.appoint(circle, circle.ben.pk, is_organiser=False)
    actions.appoint(circle, circle.dee.pk, is_organiser=True)
    actions.leave(circle, ada)
    make_season(circle, TODAY, TODAY)
    assert post(circle.dee, "delete_circle", circle.token).url == reverse("circles")
    assert not Circle.objects.exists()


def test_any_past_day_week_and_season_can_be_looked_at(circle, ada, played):
    season = make_season(circle, TODAY - 9 * DAY, TODAY - DAY, best_days=1)
    for player, days_ago, seconds in [(ada, 8, 50), (circle.cy, 8, 40), (ada, 7, 45), (ada, 2, 41)]:
        played(player, days_ago, seconds)
    then, reader = TODAY - 8 * DAY, browser_of(circle.dee)

    def shown(thing, query=""):
        return rows(reader.get(f"{thing.get_absolute_url()}?{query}").text)

    assert shown(circle, f"day={then}") == ["1 cy 0:40.0", "2 ada 0:50.0"]
    assert shown(circle, f"week={then:%G-W%V}") == ["1 ada 2 1:35.0", "2 cy 1 0:40.0"]
    assert shown(season, f"day={then}") == ["1 cy 30", "2 ada 25"]
    assert shown(season, f"week={then:%G-W%V}") == ["1 ada 2 55", "2 cy 1 30"]
    assert shown(season) == ["1 ada 1 30", "1 cy 1 30"]
    assert "Winners" in reader.get(season.get_absolute_url()).text
    for query in (f"day={TODAY + DAY}", "day=soon", "week=2031-W99"):
        assert reader.get(f"{season.get_absolute_url()}?{query}").status_code == 404


@pytest.fixture
def open_page(open_socket, monkeypatch):
    monkeypatch.setattr(feed.feed._updating, "_rest_seconds", 0.05)

    def open_page(thing, player, reader=None):
        page = browser_of(player).get(thing.get_absolute_url()).text
        address = html.unescape(re.search(r'data-socket="(.*?)"', page)[1])
        return open_socket(address, reader or player)

    return open_page


def test_a_seasons_page_follows_results_until_its_reader_leaves(open_page, circle, ada, played):
    socket = open_page(make_season(circle, TODAY, TODAY), circle.cy)
    assert rows(socket.until("table")["html"]) == []
    played(ada, 0, 40)
    played(circle.cy, 0, 50)
    table = socket.until("table", lambda message: message["own"])
    assert rows(table["html"]) == ["1 ada 1 30 30 today", "2 cy 1 25 25 today"]
    assert rows(table["own"]["html"]) == ["2 cy you 1 25 25 today"]
    actions.leave(circle, circle.cy)
    assert socket.close_code() == 4404


def test_an_outsider_with_the_address_is_sent_nothing(open_page, circle, ada):
    for page in (circle, make_season(circle, TODAY, TODAY)):
        socket = open_page(page, ada, reader=make_account(f"out{type(page).__name__}"))
        assert socket.close_code() == 4404
        assert [frame for frame in socket.frames if frame["type"] == "table"] == []


def test_a_circles_page_hears_of_new_members_and_seasons(open_page, circle, ada):
    owners, members = open_page(circle, ada), open_page(circle, circle.cy)
    actions.join(circle, make_account("eve"))
    lists = [
        each.until("table", lambda x: x["board"] == "members" and "eve" in x["html"])["html"]
        for each in (owners, members)
    ]
    assert [each.count("formaction") for each in lists] == [4, 0]
    make_season(circle, TODAY, TODAY, name="Harvest")
    members.until("table", lambda x: x["board"] == "plans" and "Harvest" in x["html"])
