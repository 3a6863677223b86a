from hub import clock
from hub.attempts.models import Attempt
from hub.dailies.streaks import streaks_of
from hub.desk import calendar
from hub.desk.actions import puzzles
from leaderboards.badges import take_news
from leaderboards.models import Score
from tests.support.editing import TOMORROW, page_of
from tests.support.factories import EASY, browser_of, play_through, solve


def playtest(desk, puzzle):
    ticket = desk.post(page_of(puzzle, "playtest/start")).json()
    return play_through(Attempt.objects.get(token=ticket["token"]), puzzle.line), ticket


def test_it_cannot_be_begun_before_the_warning_is_accepted(desk, daily, tomorrows):
    assert desk.get(page_of(tomorrows, "playtest")).url == page_of(tomorrows)
    assert desk.post(page_of(tomorrows, "playtest/start")).status_code == 403
    assert not Attempt.objects.exists()


def test_it_counts_for_no_rank_streak_badge_or_figure(desk, editor, daily):
    puzzles.look(editor, daily.puzzle)
    attempt, _ = playtest(desk, daily.puzzle)
    assert (attempt.is_won, attempt.ranked, attempt.limit_ms) == (True, False, 300_000)
    assert not Score.objects.exists()
    assert streaks_of(editor, clock.now())[EASY].best == 0
    assert take_news(editor, clock.now()) == []
    assert calendar.turnouts([daily.puzzle]) == {}
    assert solve(editor, daily).is_won  # The real attempt is still to be had, and does earn one.
    assert take_news(editor, clock.now())


def test_it_has_a_result_card_of_its_own_and_can_be_played_again(desk, editor, ada, tomorrows):
    puzzles.look(editor, tomorrows)
    first, ticket = playtest(desk, tomorrows)
    assert "Give your verdict" in desk.get(ticket["result"]).text
    assert desk.get(f"/results/{first.token}/walkthrough/").json()["steps"]
    assert browser_of(ada).get(ticket["result"]).status_code == 404
    assert playtest(desk, tomorrows)[0].token != first.token


def test_it_stands_in_the_way_of_neither_a_rejection_nor_the_editors_own_pages(
    desk, editor, tomorrows
):
    puzzles.look(editor, tomorrows)
    _, ticket = playtest(desk, tomorrows)
    assert desk.get(f"/campfires/daily/easy/{TOMORROW}/practice/").status_code == 404
    puzzles.reject(editor, tomorrows, "Too quick")
    for path in ticket["result"], page_of(tomorrows, "playtest"), "/", "/players/edna/":
        assert desk.get(path).status_code == 200
