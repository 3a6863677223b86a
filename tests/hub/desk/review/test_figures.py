from hub import clock
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.desk import calendar
from hub.protocol import Ranking
from leaderboards.actions import rulings
from tests.support.editing import page_of
from tests.support.factories import make_account, make_daily, play_through, solve


def ended(daily, figure, values):
    for number, value in enumerate(values):
        result = {"outcome": "won", "clock_state": "paused", "ended_at": clock.now(), figure: value}
        player = make_account(f"player{number}")
        Attempt.objects.create(player=player, puzzle=daily.puzzle, mode="daily", **result)


def test_the_page_shows_starts_solve_rate_and_times_even_once_voided(desk, daily):
    for number, ms in enumerate([4000, 6000, 9000, 21_000]):
        last = solve(make_account(f"solver{number}"), daily, ms)
    rulings.remove_result(last)
    play_through(begin(make_account("playing"), daily, clock.now()), [])
    begin(make_account("unbegun"), daily, clock.now())
    rulings.void(daily)
    page = desk.get(page_of(daily.puzzle))
    assert page.context["turnout"] == calendar.Turnout(starts=5, playing=1, solved=3)
    assert [(bar.low, bar.count) for bar in page.context["spread"].bars] == [(0, 1), (5000, 2)]
    for figure in "<dd>75%</dd>", "<dd>0:06</dd>", "0:05–0:10":
        assert figure in page.text


def test_a_straggler_gets_a_last_open_bar_and_does_not_flatten_the_rest(daily):
    ended(daily, "elapsed_ms", [*range(30_000, 125_000, 5000), 9_000_000])
    bars = calendar.spread(daily.puzzle, Ranking.TIME).bars
    assert [bar.count for bar in bars] == [2] * 9 + [1, 1]
    assert (bars[0].low, bars[-1].low, bars[-1].high) == (30_000, 130_000, None)


def test_a_scored_track_is_spread_by_score(desk):
    trial = make_daily(track="emberfall/trial")
    ended(trial, "score", [0, 1200, 1300, 4100])
    page = desk.get(page_of(trial.puzzle)).text
    assert "1,000–1,500" in page
    assert "<dd>1,250</dd>" in page


def test_a_puzzle_that_nobody_played_has_no_rate(desk, daily):
    page = desk.get(page_of(daily.puzzle))
    assert (page.context["turnout"].solve_rate, page.context["spread"]) == (None, None)
