"""Every table goes by running time plus time away, capped at the limit."""

from datetime import timedelta

import pytest

from hub import clock
from hub.attempts import takeover
from hub.dailies.actions import begin
from hub.template_filters import with_away
from leaderboards.actions.scores import rebuild
from leaderboards.models import PeriodTotal, Score
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, commit, make_account, play_through, solve


@pytest.fixture
def solve_after_a_pause(daily, time):
    def solve_after_a_pause(name, running, away, **terms):
        attempt = begin(make_account(name), daily, clock.now(), **terms)
        play = takeover.take_over(attempt.token, attempt.player)
        play.resume()
        play.pause()
        commit([play.take_append()[0]])
        time.now = NOON + timedelta(seconds=away)
        play_through(attempt, daily.puzzle.line, running * 1000)
        time.now = NOON
        return attempt

    return solve_after_a_pause


def order(entries):
    return [each.player.username for each in entries.order_by("sort_key")]


def test_a_pause_does_not_beat_an_honest_solve_in_any_table(solve_after_a_pause, daily, client):
    cheat = solve_after_a_pause("cheat", running=20, away=30)
    solve(make_account("honest"), daily, 35_300)
    for _ in range(2):
        assert order(Score.objects) == ["honest", "cheat"]
        for period in ("2031-W11", "all-time"):
            assert order(PeriodTotal.objects.filter(period=period)) == ["honest", "cheat"]
        rebuild(cheat.player)
    page = client.get(f"/leaderboards/{EASY}/{TODAY}/").text
    assert page.index("0:35.3") < page.index("0:50.0") < page.index("0:20 + 0:30 away")
    assert "best 0:50.0" in client.get("/players/cheat/").text
    assert "Quick spark" not in browser_of(cheat.player).post("/profile/badges/announce/").text


def test_at_the_cap_running_time_breaks_ties(solve_after_a_pause, daily, client):
    solve_after_a_pause("slower", running=90, away=400)
    solve_after_a_pause("quicker", running=60, away=9000)
    solve(make_account("under"), daily, 299_900)
    assert order(Score.objects) == ["under", "quicker", "slower"]
    assert [each.ranking_ms for each in Score.objects.order_by("sort_key")][1:] == [300_000] * 2
    assert (
        PeriodTotal.objects.get(player__username="quicker", period="all-time").elapsed_ms == 300_000
    )


def test_a_ghost_runs_by_ranking_time(solve_after_a_pause, daily, client):
    solve_after_a_pause("ada", running=60, away=30)
    (ghost,) = client.get(f"/leaderboards/ghosts/{daily.pk}/").json()["ghosts"]
    assert ghost["elapsed_ms"] == 90_000
    assert ghost["trail"] == [[30_000 + 10_000 * step, step] for step in range(1, 7)]


def test_the_card_the_hub_and_the_share_text_show_both_times(solve_after_a_pause):
    attempt = solve_after_a_pause("ada", running=78, away=30)
    browser = browser_of(attempt.player)
    card = browser.get(f"/results/{attempt.token}/").text
    assert "<dd>1:48.0</dd>" in card
    assert "Solved in 1:18 + 0:30 away" in card
    assert "Solved in 1:18 + 0:30 away" in browser.get("/").text


def test_a_relaxed_attempt_has_no_time_away(solve_after_a_pause):
    assert solve_after_a_pause("ada", running=78, away=30, relaxed=True).ranking_ms == 78_000


@pytest.mark.parametrize(
    ("elapsed_ms", "away_ms", "shown"),
    [
        (78_400, 0, "1:18.4"),
        (78_900, 29_200, "1:18 + 0:30 away"),
        (78_100, 300, "1:18.1 + 0:00.3 away"),
    ],
)
def test_the_two_times_add_up_as_shown(elapsed_ms, away_ms, shown):
    assert with_away(elapsed_ms, away_ms) == shown
