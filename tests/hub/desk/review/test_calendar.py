from datetime import timedelta

import pytest

from hub.dailies.calendar import DAY
from hub.desk import calendar
from hub.desk.actions import puzzles
from hub.puzzles.models import StaffPreview
from tests.support.clocks import TODAY
from tests.support.editing import MIDNIGHT, TOMORROW, page_of
from tests.support.factories import browser_of, make_daily, solve


def easy_slots(response):
    return {day.date: day.slots[0] for day in response.context["days"]}


def test_it_shows_each_puzzles_status_and_warns_of_gaps(desk, editor, daily, tomorrows, later):
    puzzles.approve(editor, later)
    response = desk.get("/admin/review/")
    slots = list(easy_slots(response).values())
    assert [slot.is_live for slot in slots] == [True] + [False] * 7
    assert [slot.awaits_review for slot in slots] == [False, True] + [False] * 6
    assert [slot.is_gap for slot in slots] == [False] * 3 + [True] * 5
    assert "The week has 29 gaps." in response.text
    assert "1 puzzle to review" in response.text
    assert "29 gaps in the week" in desk.get("/admin/").text


def test_the_day_that_midnight_adds_is_no_gap_until_the_worker_has_had_time(editor, time):
    desk, found = browser_of(editor), []
    for minutes in 4, 11:
        time.now = MIDNIGHT + timedelta(minutes=minutes)
        *_, newest = desk.get("/admin/review/").context["days"]
        found.append((newest.slots[0].is_gap, calendar.news()))
    assert found == [(False, "28 gaps in the week"), (True, "32 gaps in the week")]


def test_it_holds_no_board_and_costs_no_ranking(desk, daily, tomorrows):
    page = desk.get("/admin/review/").text
    assert page_of(tomorrows) in page
    for puzzle in daily.puzzle, tomorrows:
        assert not [row for row in puzzle.spec["rows"] if row in page]
    assert not StaffPreview.objects.exists()


def test_a_day_beyond_the_week_is_listed_once_it_has_a_puzzle_and_is_no_gap(desk, daily):
    make_daily(TODAY + 40 * DAY)
    *week, far = desk.get("/admin/review/").context["days"]
    assert (len(week), far.date) == (8, TODAY + 40 * DAY)
    assert not [slot for slot in far.slots if slot.is_gap]


def test_past_days_show_their_turnout(desk, ada, daily, time):
    solve(ada, daily)
    time.advance(days=2)
    response = desk.get("/admin/review/past/")
    assert list(easy_slots(response)) == [TODAY]
    assert "100% solved" in response.text


def test_more_days_cost_no_more_queries(desk, daily, django_assert_max_num_queries, settings):
    settings.FIRESIDE_GAMES = ["campfires"]
    for ahead in range(7):
        make_daily(TOMORROW + ahead * DAY)
    desk.get("/admin/review/")
    with django_assert_max_num_queries(15):
        desk.get("/admin/review/")


@pytest.mark.parametrize(
    ("permission", "path"),
    [("import_boards", "/admin/imports/"), ("void_dailies", None)],
)
def test_importing_and_voiding_are_permissions_of_their_own(editor, daily, permission, path):
    group = editor.groups.get()
    group.permissions.remove(group.permissions.get(codename=permission))
    desk = browser_of(editor)
    assert desk.get("/admin/review/").status_code == 200
    assert desk.post(path or page_of(daily.puzzle, "void"), {"reason": "x"}).status_code == 403
