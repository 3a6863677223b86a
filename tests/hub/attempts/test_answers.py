from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from leaderboards.models import Score
from tests.support.factories import EASY, browser_of, make_account, make_daily, play_through, solve


def walkthrough(attempt, player=None):
    return browser_of(player or attempt.player).get(f"/results/{attempt.token}/walkthrough/")


def test_a_solver_sees_the_walkthrough_and_nobody_else_does(attempt, daily):
    assert walkthrough(attempt).status_code == 403
    solve(attempt.player, daily)
    assert walkthrough(attempt).json()["steps"]
    assert walkthrough(attempt, make_account("eve")).status_code == 404


def test_after_a_miss_the_answer_waits_for_closing(attempt, daily, time):
    play_through(attempt, [], ms=300_000)
    assert walkthrough(attempt).status_code == 403
    time.now = daily.closes_at
    assert walkthrough(attempt).status_code == 200


def test_a_scored_dailys_best_line_waits_for_closing_even_after_a_win(ada, time):
    trial = make_daily(track="emberfall/trial")
    attempt = solve(ada, trial)
    assert attempt.is_won
    assert walkthrough(attempt).status_code == 403
    time.now = trial.closes_at
    assert walkthrough(attempt).status_code == 200


def test_a_relaxed_daily_has_no_limit_and_no_rank_but_counts_for_the_streak(ada, daily, time):
    browser_of(ada).post(f"{daily.get_absolute_url()}start/?relaxed=1")
    assert solve(ada, daily, ms=900_000).is_won
    assert not Score.objects.get().listed
    assert streaks_of(ada, time.now)[EASY].current == 1


def test_relaxing_cannot_be_chosen_after_the_start(attempt, daily, time):
    assert begin(attempt.player, daily, time.now, relaxed=True).limit_ms == 300_000
