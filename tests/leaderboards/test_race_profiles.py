"""The ratings, race history and head-to-head records on a profile."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub.accounts.models import Player
from hub.races import messages, rotation
from leaderboards.actions import rulings
from leaderboards.queries import races
from leaderboards.queries.head_to_head import Record, head_to_head
from tests.hub.ratings.conftest import FAST, SLOW, ask, finish, look, rating_of
from tests.support.factories import browser_of, make_account
from tests.support.playing import quick_race, race, start_quick_race

pytestmark = pytest.mark.django_db


@pytest.fixture
def bob(db):
    return make_account("bob")


def profile(player, viewer=None, query=""):
    return browser_of(viewer).get(f"/players/{player.username}/{query}")


def test_the_chart_follows_the_rating_and_says_so_in_words(ada):
    won, lost = quick_race(ada, FAST), quick_race(ada, SLOW)
    peak, now = 1500 + won.rating_change, rating_of(ada).shown
    assert races.rating_chart(rating_of(ada)).ratings == [1500, peak, peak + lost.rating_change]
    assert (
        f"From 1500 to {now}. The lowest was {min(now, 1500)}, and the highest {peak}."
        in profile(ada).text
    )


def test_the_history_labels_ghosts_and_links_a_replay_only_for_those_who_may_see_it(ada, bob, time):
    quick_race(bob)
    lane = quick_race(ada, FAST)
    [past] = profile(ada).context["past_races"]
    assert sorted(rival.label for rival in past.rivals) == ["Pacer", "Pacer", "Recording"]
    assert "bob</bdi></a> (recording)" in profile(ada).text
    link = f"/replays/{lane.attempt_id}/"
    assert (link in profile(ada, ada).text, link in profile(ada).text) == (True, False)
    time.now += rotation.LONGEST_LIFE
    assert link in profile(ada).text
    assert browser_of(None).get(link).status_code == 200


def test_the_history_is_paged_and_costs_the_same_however_long(ada, bob, monkeypatch):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            browser.get("/players/ada/")
        return len(queries)

    browser, lanes = browser_of(None), []
    for _ in range(3):
        quick_race(bob)
        lanes.append(quick_race(ada))
        if len(lanes) == 1:
            count_queries()
            few = count_queries()
    assert count_queries() == few
    monkeypatch.setattr(races, "RACES_A_PAGE", 2)
    assert [each.lane for each in profile(ada, query="?races=2").context["past_races"]] == lanes[:1]
    assert "no older races" in profile(ada, query="?races=9").text


def test_a_private_race_is_shown_only_to_those_who_were_in_it(ada, bob):
    race([ada, bob])
    assert "Race history" in profile(ada, ada).text
    assert "Race history" not in profile(ada).text
    assert head_to_head(ada, None) == []
    assert head_to_head(ada, ada) == head_to_head(ada, bob) == [(bob, Record(1, 0, 1, 1))]


def test_a_record_counts_live_races_and_recordings_the_same_from_both_sides(ada, bob):
    start_quick_race(ada, bob)
    look(ada)
    finish(bob, SLOW)
    ask(ada, messages.GiveUp())
    for first, then, ms in [(ada, bob, 40_000), (bob, ada, 20_000), (bob, ada, 30_050)]:
        recorded = quick_race(first, 30_000)
        assert quick_race(then, ms).race.puzzle == recorded.race.puzzle
    assert head_to_head(ada, None) == [(bob, Record(won=2, lost=1, met=4, live=1))]
    assert head_to_head(bob, None) == [(ada, Record(won=1, lost=2, met=4, live=1))]

    rulings.remove_result(recorded.attempt)
    assert head_to_head(ada, None)[0][1].met == 3
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    assert "bob" not in profile(ada).text


def test_ratings_come_first_for_someone_who_has_played_no_daily(ada):
    quick_race(ada)
    page = profile(ada).text
    assert page.count("Race history") == 1
    assert page.index("Race history") < page.index("No Daily played yet")
