"""A puzzle's page, and what a look at it costs."""

import pytest

from campfires.game import game
from hub import clock
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.dailies.streaks import streaks_of
from hub.desk.actions import imports, puzzles
from hub.puzzles.models import StaffPreview, Use
from leaderboards.models import Score
from tests.support.editing import EASY_6, MIDNIGHT, TOMORROW, grids, imported, make_editor, page_of
from tests.support.factories import (
    EASY,
    browser_of,
    make_daily,
    make_puzzle,
    play_through,
    solve,
)


def is_ranked_on(player, puzzle):
    attempt = solve(player, Daily.objects.get(puzzle=puzzle))
    return Score.objects.get(attempt=attempt).listed


def test_the_page_warns_and_holds_nothing_of_the_board_until_it_is_opened(desk, daily, tomorrows):
    secrets = [*tomorrows.spec["rows"], game.export(tomorrows.spec), "SAT solver"]
    warning = desk.get(page_of(tomorrows)).text
    assert "costs you your ranking" in warning
    assert not [secret for secret in secrets if secret in warning]
    assert not StaffPreview.objects.exists()
    opened = desk.post(page_of(tomorrows, "open"), follow=True).text
    assert [secret for secret in secrets if secret in opened] == secrets


def test_a_refused_edit_shows_no_board_either(desk, daily, tomorrows):
    response = desk.post(page_of(tomorrows, "reject"))
    assert response.status_code == 400
    assert tomorrows.spec["rows"][0] not in response.text


def test_a_look_costs_the_ranking_but_not_the_streak_and_only_the_lookers(
    desk, editor, tomorrows, later, time
):
    puzzles.look(editor, tomorrows)
    time.advance(days=1)
    assert "you will not be ranked" in desk.get("/campfires/daily/easy/").text
    assert not is_ranked_on(editor, tomorrows)
    assert is_ranked_on(make_editor("colleague"), tomorrows)
    assert streaks_of(editor, time.now)[EASY].current == 1
    time.advance(days=1)
    assert is_ranked_on(editor, later)


def test_the_cost_follows_the_puzzle_to_another_day(editor, tomorrows, later, time):
    puzzles.look(editor, tomorrows)
    puzzles.swap(editor, tomorrows, TOMORROW + DAY)
    time.advance(days=1)
    assert is_ranked_on(editor, later)
    time.advance(days=1)
    assert not is_ranked_on(editor, tomorrows)


def test_approving_unseen_costs_nothing(desk, editor, tomorrows, time):
    desk.post(page_of(tomorrows, "approve"))
    time.advance(days=1)
    assert is_ranked_on(editor, tomorrows)


def test_a_look_in_the_middle_of_todays_attempt_costs_it_too(desk, editor, daily):
    attempt = begin(editor, daily, clock.now())
    assert "review" not in desk.get(page_of(daily.puzzle)).context
    desk.post(page_of(daily.puzzle, "open"))
    assert not play_through(attempt, daily.puzzle.line).ranked


def test_a_daily_that_was_finished_or_has_closed_is_open_for_nothing(desk, editor, daily, time):
    solve(editor, daily)
    assert "review" in desk.post(page_of(daily.puzzle, "open"), follow=True).context
    assert Attempt.objects.get().ranked
    time.advance(days=2)
    assert "review" in browser_of(make_editor("other")).get(page_of(daily.puzzle)).context
    assert not StaffPreview.objects.exists()


def test_so_is_yesterdays_if_it_can_no_longer_be_begun(editor, daily, time):
    time.now = MIDNIGHT
    assert "review" in browser_of(editor).get(page_of(daily.puzzle)).context


def test_whoever_imported_a_board_is_unranked_on_it_whoever_schedules_it(editor, time):
    imported(editor, EASY_6)
    colleague = make_editor("colleague")
    puzzle = imports.schedule(colleague, imported(colleague, EASY_6)[0], TOMORROW)
    time.advance(days=1)
    assert not is_ranked_on(editor, puzzle)
    assert not is_ranked_on(colleague, puzzle)


def test_so_is_whoever_learns_from_an_import_that_a_board_is_a_coming_daily(
    editor, tomorrows, time
):
    [candidate] = imported(editor, grids(" ".join(tomorrows.spec["rows"])))
    assert "repeats" in candidate.reason
    time.advance(days=1)
    assert not is_ranked_on(editor, tomorrows)


@pytest.mark.parametrize("use", [Use.RACE, Use.FREE])
@pytest.mark.parametrize("in_stock", [True, False])
def test_boards_of_races_and_runs_cannot_be_looked_at(desk, use, in_stock):
    puzzle = make_puzzle(use=use, in_stock=in_stock)
    assert desk.get(page_of(puzzle)).status_code == 404
    assert desk.post(page_of(puzzle, "playtest/start")).status_code == 404


def test_a_game_without_board_files_has_its_own_view_and_no_export(desk, editor):
    trial = make_daily(TOMORROW, "emberfall/trial").puzzle
    page = desk.post(page_of(trial, "open"), follow=True).text
    for floor in trial.facts["floors"]:
        assert f"Floor {floor['floor']} · par {floor['par']:,}" in page
    assert "Export" not in page
