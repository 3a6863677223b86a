"""A result that no person could have entered is out of the ranks until a moderator restores it."""

import pytest

from emberfall.engine.levels import climb_level
from hub import clock
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from hub.puzzles.models import Use
from leaderboards.actions import rulings
from leaderboards.actions.scores import rebuild
from leaderboards.models import BestRun, PeriodTotal, Score
from tests.support.factories import (
    EASY,
    browser_of,
    make_account,
    make_puzzle,
    play_through,
    solve,
)

TOLD = "out of the ranks until a moderator restores it"


@pytest.fixture
def held(ada, daily):
    return solve(ada, daily, 36)


def is_ranked(player):
    totals = PeriodTotal.objects.filter(player=player).exclude(period=PeriodTotal.STREAKS)
    assert totals.exists() == Score.objects.get(player=player).listed
    return totals.exists()


def card(attempt):
    return browser_of(attempt.player).get(f"/results/{attempt.token}/").text


def ghosts(client, daily):
    return [
        each["name"] for each in client.get(f"/leaderboards/ghosts/{daily.pk}/").json()["ghosts"]
    ]


def test_it_is_in_no_table_but_keeps_the_streak_and_its_player_is_told(held, ada, daily, client):
    assert not is_ranked(ada)
    assert ghosts(client, daily) == []
    assert streaks_of(ada, clock.now())[EASY].current == 1
    assert TOLD in card(held)
    assert "You would be" not in card(held)
    assert "out of the ranks" in browser_of(ada).get("/").text


@pytest.mark.parametrize("upheaval", [rebuild, rulings.relist])
def test_neither_a_rebuild_nor_a_lifted_ban_ranks_it(held, ada, upheaval):
    upheaval(ada)
    assert not is_ranked(ada)


def test_restoring_ranks_it_and_settles_its_flag(held, ada, daily, act, client):
    page = act(f"results/{held.pk}/", ruling="restore")
    assert "Restored ada’s Campfires Easy, 14 Mar 2031." in page.text
    assert "No result is waiting" in page.text
    assert is_ranked(ada)
    assert ghosts(client, daily) == ["ada"]
    assert TOLD not in card(held)


def test_it_cannot_be_left_in_limbo_by_dismissing_its_flag(held, act):
    assert "Restore it, or remove it" in act(f"results/{held.pk}/", ruling="dismiss").text
    assert Attempt.objects.get().flag.settled_at is None


def test_a_climb_is_held_too(ada, act):
    puzzle = make_puzzle("emberfall", climb_level(1), Use.FREE)
    climb = Attempt.objects.create(player=ada, puzzle=puzzle, mode=Mode.FREE)
    play_through(climb, [*puzzle.line, "resign"], ms=200)
    assert not BestRun.objects.exists()
    assert TOLD in browser_of(ada).get(f"/results/{climb.token}/free/").text
    act(f"results/{climb.pk}/", ruling="restore")
    assert BestRun.objects.get().listed


def test_another_flagged_result_is_ranked_but_is_no_ghost_until_its_flag_is_dismissed(
    ada, daily, act, client
):
    hasty = solve(ada, daily, 3000)
    solve(make_account("bo"), daily)
    assert is_ranked(ada)
    assert ghosts(client, daily) == ["bo"]
    act(f"results/{hasty.pk}/", ruling="dismiss")
    assert ghosts(client, daily) == ["ada", "bo"]


def test_a_notice_over_the_next_flagged_result_names_the_one_that_was_ruled_on(ada, daily, act):
    first = solve(ada, daily, 3000)
    solve(make_account("bo"), daily, 3000)
    page = act(f"results/{first.pk}/", ruling="remove").text
    assert "<bdi>bo</bdi></h1>" in page
    assert "Removed ada’s Campfires Easy, 14 Mar 2031." in page


def test_a_result_that_was_removed_and_restored_does_not_read_as_dismissed(
    ada, daily, act, moderator
):
    hasty = solve(ada, daily, 3000)
    act(f"results/{hasty.pk}/", ruling="remove")
    page = act(f"results/{hasty.pk}/", ruling="restore").text
    assert ">Restored</span>" in page
    assert "Flag dismissed" not in page
    assert "No flag has been" in browser_of(moderator).get("/admin/results/?show=dismissed").text


def test_an_earlier_pause_does_not_excuse_an_answer_that_comes_all_at_once(ada, daily):
    attempt = begin(ada, daily, clock.now())
    Attempt.objects.update(pauses=1)
    assert play_through(attempt, daily.puzzle.line, 30_000, at_once=True).held_at


@pytest.mark.parametrize(("ms", "is_held"), [(1200, True), (1300, False)])
def test_a_win_too_quick_to_enter_is_held_however_evenly_it_is_paced(ada, daily, ms, is_held):
    assert bool(solve(ada, daily, ms).held_at) == is_held


def test_it_is_no_personal_best_and_earns_no_badge_for_speed(held, ada, client):
    assert "best 0:00.0" not in client.get("/players/ada/").text
    assert "Quick spark" not in browser_of(ada).post("/profile/badges/announce/").text
