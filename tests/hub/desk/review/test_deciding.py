"""Approving, rejecting, swapping and voiding."""

import pytest
from celery import current_app
from kombu.exceptions import OperationalError

from campfires.game import game
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.dailies.stock import seed_for
from hub.dailies.streaks import streaks_of
from hub.dailies.tasks import replace_daily
from hub.desk import queries
from hub.desk.actions import puzzles
from hub.puzzles.models import Puzzle
from leaderboards.models import Score
from tests.support.clocks import NOON, TODAY
from tests.support.editing import TOMORROW, page_of, puzzle_on
from tests.support.factories import EASY, make_account, make_daily, solve

pytestmark = pytest.mark.usefixtures("daily")


def approved():
    return set(Puzzle.objects.filter(status="approved"))


def test_approving_moves_on_to_the_next_and_at_last_to_the_calendar(desk, tomorrows, later):
    page = desk.post(page_of(tomorrows, "open"), follow=True)
    assert page.context["following"] == later
    page = desk.post(page_of(tomorrows, "approve"), {"next": later.pk}, follow=True)
    assert (page.context["puzzle"], page.context["following"]) == (later, None)
    assert "review" in page.context
    assert desk.post(page_of(later, "approve")).url == "/admin/review/"
    assert approved() == {tomorrows, later}


def test_approving_twice_is_one_entry_in_the_history(desk, tomorrows):
    for _ in range(2):
        desk.post(page_of(tomorrows, "approve"))
    [entry] = queries.history_of(tomorrows)
    assert (entry.who, entry.action_time, entry.what, entry.why) == ("edna", NOON, "Approved", "")
    assert entry.object_repr == "Campfires Easy, 15 Mar 2031"


def test_approving_in_bulk_names_those_that_it_could_not(desk, daily, tomorrows, later):
    ticked = [daily.puzzle_id, tomorrows.pk, later.pk, "x", "9" * 40, "-1", "²"]
    page = desk.post("/admin/review/approve/", {"ticked": ticked}, follow=True).text
    assert approved() == {tomorrows, later}
    assert "Approved: Campfires Easy, 15 Mar 2031; Campfires Easy, 16 Mar 2031." in page
    assert "14 Mar 2031: This puzzle has gone live" in page


def test_a_rejection_queues_a_replacement_whose_seed_counts_the_replacements(
    desk, tomorrows, monkeypatch, django_capture_on_commit_callbacks
):
    def run_at_once(task, *arguments):
        current_app.tasks[task](*arguments)

    monkeypatch.setattr("hub.dailies.stock.wake_worker", run_at_once)
    for count in 1, 2:
        rejected = puzzle_on(TOMORROW)
        with django_capture_on_commit_callbacks(execute=True):
            waiting = desk.post(page_of(rejected, "reject"), {"reason": "Dull"}, follow=True)
        assert "is being made" in waiting.text
        replacement = Daily.objects.get(date=TOMORROW)
        assert desk.get(page_of(rejected, "replacement")).url == page_of(replacement.puzzle)
        assert replacement.replacements == count
        assert (
            replacement.puzzle.spec == game.generate("easy", seed_for(TOMORROW, EASY, count)).spec
        )
        assert [(each.what, each.why) for each in queries.history_of(rejected)] == [
            ("Rejected", "Dull")
        ]
        assert "Dull" in desk.get(page_of(rejected)).text


def test_a_rejection_stands_when_the_broker_is_down(
    desk, tomorrows, monkeypatch, django_capture_on_commit_callbacks
):
    def fail(*_, **__):
        raise OperationalError

    monkeypatch.setattr(current_app, "send_task", fail)
    with django_capture_on_commit_callbacks(execute=True):
        assert desk.post(page_of(tomorrows, "reject"), {"reason": "Dull"}).status_code == 302
    assert puzzle_on(TOMORROW) is None


@pytest.mark.parametrize("reason", ["", "  ", "x" * 301, "a\0b"])
def test_a_rejection_needs_a_reason_that_can_be_kept(desk, tomorrows, reason):
    response = desk.post(page_of(tomorrows, "reject"), {"reason": reason})
    assert response.context["reject_form"].has_error("reason")
    assert puzzle_on(TOMORROW) == tomorrows


def test_a_stale_page_can_neither_reject_the_replacement_nor_revive_the_rejected(
    desk, editor, tomorrows
):
    puzzles.reject(editor, tomorrows, "Dull")
    replace_daily(TOMORROW.isoformat(), EASY)
    replacement = puzzle_on(TOMORROW)
    for action in "reject", "approve", "swap":
        fields = {"reason": "Again", "day": TOMORROW}
        assert (
            "not on the calendar" in desk.post(page_of(tomorrows, action), fields, follow=True).text
        )
    assert puzzle_on(TOMORROW) == replacement != tomorrows
    assert not approved()


def test_swapping_exchanges_two_days_once_however_often_it_is_sent(desk, tomorrows, later):
    for _ in range(2):
        desk.post(page_of(tomorrows, "swap"), {"day": TOMORROW + DAY, "reason": "For Sunday"})
    assert (puzzle_on(TOMORROW), puzzle_on(TOMORROW + DAY)) == (later, tomorrows)
    assert [(each.what, each.why, each.object_repr) for each in queries.history_of(later)] == [
        ("Moved from 16 Mar 2031", "For Sunday", "Campfires Easy, 15 Mar 2031")
    ]


def test_a_day_left_empty_by_a_move_does_not_get_the_same_puzzle_again(editor):
    replace_daily(TOMORROW.isoformat(), EASY)
    moved = puzzle_on(TOMORROW)
    puzzles.swap(editor, moved, TODAY + 30 * DAY)
    replace_daily(TOMORROW.isoformat(), EASY)
    assert puzzle_on(TOMORROW).fingerprint != puzzle_on(TODAY + 30 * DAY).fingerprint


@pytest.mark.parametrize(
    ("day", "why"),
    [
        (TODAY, "14 Mar 2031 has gone live"),
        (TODAY - DAY, "13 Mar 2031 has gone live"),
        ("9999-12-31", "at most 366 days ahead"),
        ("04/03/2031", "year-month-day"),
        ("", "Choose a day"),
    ],
)
def test_a_swap_to_an_impossible_day_says_why(desk, tomorrows, day, why):
    assert why in desk.post(page_of(tomorrows, "swap"), {"day": day}).text
    assert puzzle_on(TOMORROW) == tomorrows


def test_voiding_withdraws_the_ranking_and_spares_streaks(desk, ada, daily, tomorrows, later, time):
    solve(ada, daily)
    time.advance(days=1)
    solve(make_account("bo"), tomorrows.daily)
    for _ in range(2):
        desk.post(page_of(tomorrows, "void"), {"reason": "Leaked"})
    assert not Score.objects.filter(daily=tomorrows.daily).exists()
    assert [(each.what, each.why) for each in queries.history_of(tomorrows)] == [
        ("Voided", "Leaked")
    ]
    time.advance(days=1)
    solve(ada, later.daily)
    assert streaks_of(ada, time.now)[EASY].current == 2


def test_a_daily_still_to_come_cannot_be_voided(desk):
    coming = make_daily(TOMORROW)
    assert "has gone live" in desk.post(page_of(coming.puzzle, "void"), {"reason": "No"}).text
    assert not Daily.objects.filter(voided_at__isnull=False).exists()
