import random
import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub import catalog
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily, DailyRecord
from hub.freeplay.actions import begin_on
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from leaderboards.actions import rulings
from leaderboards.badges import export_achievements
from leaderboards.circles import actions
from leaderboards.models import BestRun, PeriodTotal, Score
from leaderboards.queries import tables
from tests.support.clocks import TODAY
from tests.support.factories import browser_of, make_account, make_puzzle, play_through

BOARD = "/leaderboards/campfires/easy"


def rows(client, path):
    table = client.get(BOARD + path).context["table"]
    return [(row.rank, row.entry.name) for row in table.rows]


def test_standings_rank_by_days_solved_and_then_by_time(client, played):
    steady, quick, twin, old = map(make_account, ["steady", "quick", "twin", "old"])
    for days_ago in (0, 4):
        played(steady, days_ago, 200)
    played(quick, 0, 10)
    played(quick, 1)
    played(twin, 2, 10)
    for days_ago in (5, 6, 7):
        played(old, days_ago, 100)
    assert rows(client, "/2031-W11/") == [(1, "steady"), (2, "twin"), (2, "quick")]
    assert rows(client, "/2031-W10/") == [(1, "old")]
    assert rows(client, "/all-time/")[:2] == [(1, "old"), (2, "steady")]
    assert [rank for rank, _ in rows(client, "/streaks/")] == [1, 2, 2, 2]
    assert "Most Dailies solved first" in client.get(f"{BOARD}/2031-W11/").text


def test_an_unranked_win_counts_for_streaks_alone(client, played, ada):
    played(ada, 0, 10, relaxed=True)
    assert (rows(client, "/all-time/"), rows(client, "/streaks/")) == ([], [(1, "ada")])


def test_scored_standings_add_the_scores_up(client, played, ada):
    total = sum(played(ada, days_ago, 50, "emberfall/trial").score for days_ago in (0, 1))
    assert f"{total:,}" in client.get("/leaderboards/emberfall/trial/2031-W11/").text


def test_pages_share_ranks_across_their_edges_and_keep_the_viewer_in_sight(played, monkeypatch):
    monkeypatch.setattr(tables, "PAGE_SIZE", 2)
    times = [10, 20, 20, 20, 30, 40, 50]
    viewer, *_ = [played(make_account(f"p{n}"), 1, x).player for n, x in enumerate(times)][::-1]
    client = browser_of(viewer)
    pages = [rows(client, f"/2031-03-13/?page={page}") for page in (1, 2, 3, 4)]
    assert [row for page in pages for row in page] == [
        (rank, f"p{n}") for n, rank in enumerate([1, 2, 2, 2, 5, 6, 7])
    ]
    for name, rank, page in [("p6", 7, 4), ("p3", 2, 2)]:
        text = browser_of(Player.objects.get(username=name)).get(f"{BOARD}/2031-03-13/").text
        assert re.search(r'class="own".*?>(\d+)</span>', text)[1] == str(rank)
        assert f'href="?page={page}" data-own-page>' in text
    for page, first in [("99", "p6"), ("0", "p0"), ("x", "p0"), ("9" * 5000, "p0"), ("²", "p0")]:
        assert rows(client, f"/2031-03-13/?page={page}")[0][1] == first


def test_pauses_are_shown_and_can_be_left_out(client, played, ada):
    played(ada, 0, 10)
    Score.objects.update(pauses=2)
    played(make_account("bo"), 0, 20)
    assert "2 pauses" in client.get(f"{BOARD}/2031-03-14/").text
    assert rows(client, "/2031-03-14/?unpaused=1") == [(1, "bo")]


@pytest.mark.parametrize(
    "period", ["2031-03-15", "2031-W12", "2031-W60", "2031-02-30", "0001-01-01", "best-runs", "x"]
)
def test_a_period_that_is_yet_to_come_or_is_none_is_not_found(client, daily, period):
    assert client.get(f"{BOARD}/{period}/").status_code == 404


@pytest.mark.parametrize("seed", range(3))
def test_rebuilding_from_attempts_changes_nothing(played, seed):
    chance = random.Random(seed)
    players = [make_account("ada"), make_account("bo"), create_guest(), create_guest()]
    for days_ago in chance.sample(range(12), 9):
        for player in chance.sample(players, 3):
            seconds = chance.choice([None, 10, 10, 45, 90])
            played(player, days_ago, seconds, relaxed=bool(seconds) and chance.random() < 0.2)
    for player in players:
        played(player, chance.randrange(2), 5, "emberfall/trial")
        puzzle = make_puzzle("emberfall", "floor-1", Use.FREE)
        climb = begin_on(player, catalog.free_tracks()["emberfall/climb"], puzzle)
        play_through(climb, [*puzzle.line, "resign"])
    merge_guest(players[2], players[0], signed_up=False)
    merge_guest(players[3], make_account("cy"), signed_up=True)
    ended = list(Attempt.objects.exclude(outcome="open").order_by("pk"))
    for attempt in chance.sample(ended, 4):
        rulings.remove_result(attempt)
    rulings.void(chance.choice(Daily.objects.order_by("pk")))
    rulings.excuse(TODAY - chance.randrange(12) * DAY)
    rulings.excuse(TODAY - chance.randrange(12) * DAY, players[0])

    def everything():
        standings = PeriodTotal.objects.order_by("player", "track", "period").values()
        runs = BestRun.objects.order_by("player").values()
        return (
            list(DailyRecord.objects.order_by("player", "track").values_list("days", "summary")),
            list(Score.objects.order_by("pk").values()),
            [row | {"id": None} for row in standings],
            [row | {"id": None} for row in runs],
            [export_achievements(player) for player in Player.objects.order_by("pk")],
        )

    before = everything()
    assert all(before)
    Score.objects.update(sort_key=0)
    DailyRecord.objects.update(days="{}", summary="")
    BestRun.objects.update(points=10**6)
    PeriodTotal.objects.filter(period="all-time").delete()
    call_command("rebuild_rankings")
    assert everything() == before


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/leaderboards/",
        f"{BOARD}/2031-03-14/",
        f"{BOARD}/2031-W11/",
        "/profile/",
        "/circles/{}/",
    ],
)
def test_a_page_takes_no_more_queries_as_results_pile_up(played, ada, path, monkeypatch):
    monkeypatch.setattr(tables, "TOP", 1)  # A table that is not full takes one query fewer.
    circle = actions.create(ada, "Office")
    path = path.format(circle.token)

    def queries():
        client = browser_of(ada)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    played(ada, 0, 10)
    few = queries()
    for number in range(1, 15):
        played(ada, number, 10)
        actions.join(circle, played(make_account(f"p{number}"), 0, 20).player)
    assert (queries(), Attempt.objects.count()) == (few, 29)
