from datetime import timedelta

import pytest
from django.test import Client

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.streaks import streaks_of
from leaderboards.models import Score
from tests.support.clocks import TODAY
from tests.support.factories import EASY, browser_of, make_daily, play_through

PAGE = "/campfires/daily/easy/"
DATED = f"{PAGE}{TODAY}/"
START = f"{DATED}start/"


def test_starting_twice_or_on_two_devices_continues_one_attempt(ada, daily):
    tickets = [browser_of(ada).post(START).json() for _ in range(2)]
    assert tickets[0] == tickets[1]
    assert Attempt.objects.get().socket_path == tickets[0]["socket"]


def test_starting_takes_a_post_from_our_own_page(daily):
    client = Client(enforce_csrf_checks=True)
    assert (client.get(START).status_code, client.post(START).status_code) == (405, 403)
    assert not Attempt.objects.exists()


def test_no_page_holds_the_board(ada, daily, time):
    play_through(begin(ada, daily, time.now), ["ash 1"])
    for path in ("/", PAGE, DATED, "/leaderboards/"):
        text = browser_of(ada).get(path).text
        assert not [row for row in daily.puzzle.spec["rows"] if row in text]
        assert daily.puzzle.token not in text


def test_a_future_daily_looks_like_no_daily_at_all(client, daily):
    make_daily(TODAY + DAY)
    for day in (TODAY + DAY, TODAY + 100 * DAY):
        assert client.get(f"{PAGE}{day}/").status_code == 404
        assert client.post(f"{PAGE}{day}/start/").status_code == 404
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "path",
    [f"{PAGE}2031-02-30/", f"{PAGE}0001-01-01/", "/campfires/daily/", "/campfires/daily/brutal/"],
)
def test_an_address_that_names_no_daily_is_not_found(client, daily, path):
    assert client.get(path).status_code == 404


def test_a_daily_that_is_still_being_made_says_so(client, db):
    response = client.get(PAGE)
    assert response.status_code == 503
    assert "is being made" in response.text
    assert "Being made" in client.get("/").text


def test_waiting_for_a_daily_is_no_error(client, db, caplog):
    assert client.head(f"{PAGE}?waiting").status_code == 202
    assert not caplog.records
    make_daily()
    assert client.head(f"{PAGE}?waiting").status_code == 200


def test_yesterdays_daily_cannot_be_begun(client, ada, daily, time):
    time.now = daily.turns_over_at
    for visitor in (client, browser_of(ada)):
        assert "That day is over" in visitor.get(DATED).text
        refusal = visitor.post(START)
        assert (refusal.status_code, refusal.json()["next"]) == (410, PAGE)
    assert (Attempt.objects.count(), Player.objects.count()) == (0, 1)


def test_a_solve_across_midnight_counts_for_its_own_date(ada, daily, time):
    tomorrow = make_daily(TODAY + DAY)
    time.now = daily.turns_over_at - timedelta(minutes=1)
    attempt = begin(ada, daily, time.now)
    time.advance(minutes=2)
    assert f'href="{DATED}"' in browser_of(ada).get("/").text
    assert attempt.token in browser_of(ada).get(DATED).text
    play_through(attempt, daily.puzzle.line)
    assert Score.objects.get().daily == daily != tomorrow
    assert streaks_of(ada, time.now)[EASY].current == 1
    assert DATED not in browser_of(ada).get("/").text


def test_the_hub_stops_offering_yesterdays_daily_when_it_closes(ada, daily, time):
    begin(ada, daily, time.now)
    time.now = daily.closes_at
    assert DATED not in browser_of(ada).get("/").text
    browser_of(ada).get(DATED)
    assert Attempt.objects.get().outcome == "expired"
