"""A season's table, and all that can change it. Today is a Friday."""

from io import StringIO
from itertools import product
from random import Random

import pytest
from django.core.management import call_command

from hub import clock, lifecycle
from hub.accounts.models import Player
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.desk.actions import moderation
from leaderboards.actions import rulings
from leaderboards.circles import actions as circles
from leaderboards.seasons import actions, queries, tasks
from leaderboards.seasons.models import Entrant, Tally
from leaderboards.seasons.points import points_for
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, make_account, make_season

MEDIUM = "campfires/medium"


@pytest.fixture
def people(db, time):
    time.now = NOON - 30 * DAY
    return [make_account(name) for name in ("ana", "ben", "cy")]


@pytest.fixture
def circle(people, time):
    circle = circles.create(people[0], "Wrens")
    for player in people[1:]:
        circles.join(circle, player)
    time.now = NOON
    return circle


def table(season):
    return [(x.place, x.name, x.points) for x in queries.standings(season, clock.now())]


def winners(season):
    tasks.settle(str(season.pk))
    return [x.player.username for x in queries.seasons_of(season.circle)[0].winners]


def test_points_fall_with_the_place_and_never_to_nothing():
    places = [1, 2, 3, 4, 5, 22, 23, 24, 200]
    assert [points_for(place) for place in places] == [30, 25, 22, 20, 19, 2, 1, 1, 1]


def test_places_are_among_members_and_equal_times_share_one(circle, people, played):
    season = make_season(circle, TODAY, TODAY, tracks=[EASY, MEDIUM])
    ana, ben, cy = people
    played(make_account("outsider"), 0, 10)
    for player, seconds in [(ana, 40), (ben, 40), (cy, 50)]:
        played(player, 0, seconds)
    played(cy, 0, 90, MEDIUM)
    assert table(season) == [(1, "cy", 52), (2, "ana", 30), (2, "ben", 30)]


def test_only_the_chosen_tracks_weekdays_and_dates_and_ranked_wins_count(circle, people, played):
    season, ana = make_season(circle, TODAY - 4 * DAY, TODAY - DAY, weekdays=[0, 1, 3]), people[0]
    for days_ago in (5, 4, 2, 0):  # Sunday, Monday, Wednesday and Friday.
        played(ana, days_ago, 40)
    played(ana, 4, 40, MEDIUM)
    played(ana, 3, 40, relaxed=True)
    played(ana, 1)
    assert table(season) == [(1, "ana", 30)]


def test_someone_who_joins_late_can_win_but_earns_nothing_from_before(circle, people, played, time):
    season, dee = make_season(circle, TODAY - 4 * DAY, TODAY, best_days=2), make_account("dee")
    time.now = NOON - DAY
    circles.join(circle, dee)
    for days_ago in range(5):
        played(people[0], days_ago, 50)
        played(people[1], days_ago, 40 if days_ago == 4 else 60)
    for days_ago in (4, 1, 0):
        played(dee, days_ago, 30)
    assert table(season) == [(1, "ana", 60), (1, "dee", 60), (3, "ben", 55)]
    assert [(x.days, x.today) for x in queries.standings(season, NOON)] == [
        (2, 25),
        (2, 30),
        (2, 22),
    ]


@pytest.fixture
def settled(circle, people, played):
    """Yesterday is in the tally: Ana beat Ben, who beat Cy."""
    season = make_season(circle, TODAY - DAY, TODAY + DAY)
    season.results = [played(player, 1, 40 + n) for n, player in enumerate(people)]
    tasks.settle()
    assert Tally.objects.get().through == TODAY - DAY
    assert table(season) == [(1, "ana", 30), (2, "ben", 25), (3, "cy", 22)]
    return season


def ban(season, ana):
    moderation.ban(Player.objects.create_superuser("mo"), ana, "Cheating")


def unban(season, ana):
    moderation.unban(Player.objects.get(username="mo"), Player.objects.get(pk=ana.pk), "Sorry")


CHANGES = {
    "removed": (
        lambda season, ana: rulings.remove_result(season.results[0]),
        lambda season, ana: rulings.restore_result(season.results[0]),
    ),
    "banned": (ban, unban),
    "left": (
        lambda season, ana: circles.leave(season.circle, ana),
        lambda season, ana: circles.join(season.circle, ana),
    ),
    "deleted": (lambda season, ana: lifecycle.delete_player(ana), None),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_and_is_the_same_once_it_is_settled(settled, people, change):
    before, (do, undo) = table(settled), CHANGES[change]
    do(settled, people[0])
    assert table(settled) == [(1, "ben", 30), (2, "cy", 25)]
    tasks.settle(str(settled.pk))
    assert table(settled) == [(1, "ben", 30), (2, "cy", 25)]
    assert str(people[0].pk) not in Tally.objects.get().best
    if undo:
        undo(settled, people[0])
        assert table(settled) == before


def test_a_voided_daily_earns_nothing(settled):
    rulings.void(Daily.objects.get(date=TODAY - DAY))
    assert table(settled) == []


def test_changing_the_season_counts_it_again(settled):
    settled.tracks = [MEDIUM]
    assert table(actions.save(settled)) == []


@pytest.mark.parametrize("change", CHANGES)
def test_the_winner_is_kept_through_leaving_and_nothing_else(settled, people, time, change):
    assert winners(settled) == []
    time.now += 2 * DAY
    assert winners(settled) == ["ana"]
    assert "leaderboards/champion" in lifecycle.export_player(people[0])["badges"]
    circles.join(settled.circle, make_account("dee"))
    CHANGES[change][0](settled, people[0])
    assert winners(settled) == ["ana" if change == "left" else "ben"]
    assert queries.seasons_won(people[1]) == (change != "left")


def test_a_season_played_alone_has_no_winner(circle, people, played, time):
    season = make_season(circle, TODAY, TODAY)
    played(people[0], 0, 40)
    time.now += DAY
    assert (table(season), winners(season)) == ([(1, "ana", 30)], [])


def test_every_change_asks_the_worker_to_count_again(
    settled, people, monkeypatch, django_capture_on_commit_callbacks
):
    woken = []
    monkeypatch.setattr(actions, "wake_worker", lambda task, *ids: woken.append(ids))
    void = (lambda season, ana: rulings.void(Daily.objects.get()), None)
    for step in [step for steps in (*CHANGES.values(), void) for step in steps if step]:
        woken.clear()
        with django_capture_on_commit_callbacks(execute=True):
            step(settled, Player.objects.filter(username="ana").first())
        assert (str(settled.pk),) in woken


def test_a_count_that_a_ruling_overtook_is_not_stored(settled, monkeypatch):
    Tally.objects.all().delete()
    best_days = queries.SeasonResults.best_days

    def overtaken(results, through):
        counted = best_days(results, through)
        rulings.remove_result(settled.results[0])
        return counted

    with monkeypatch.context() as patch:
        patch.setattr(queries.SeasonResults, "best_days", overtaken)
        tasks.settle()
    assert not Tally.objects.exists()


def test_a_tally_kept_day_by_day_agrees_with_a_plain_count_and_a_rebuild(
    circle, people, played, time, django_assert_max_num_queries
):
    season = make_season(circle, TODAY - 6 * DAY, TODAY - DAY, best_days=3, tracks=[EASY, MEDIUM])
    random, days = Random(1), {player.username: [0] * 7 for player in people}
    for days_ago, track in product(range(6, 0, -1), season.tracks):
        racers = random.sample(people, random.randint(1, 3))
        for place, player in enumerate(racers):
            played(player, days_ago, 40 + place, track)
            days[player.username][days_ago] += (30, 25, 22)[place]
        time.now = NOON - days_ago * DAY
        tasks.settle()
    time.now = NOON
    tasks.settle()
    expected = {name: sum(sorted(each)[-3:]) for name, each in days.items()}
    with django_assert_max_num_queries(5):
        assert {name: points for _, name, points in table(season)} == expected
    before = list(Tally.objects.values()), list(Entrant.objects.values())
    call_command("rebuild_rankings", stdout=StringIO())
    assert (list(Tally.objects.values()), list(Entrant.objects.values())) == before
