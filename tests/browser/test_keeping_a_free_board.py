"""Free play loses neither marks at one tap nor a result at a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.campfires.pages import coach, start_free
from tests.browser.emberfall.store import climb_from
from tests.browser.meadow import MeadowPage, press, resume, start_daily
from tests.support.clocks import TODAY

pytestmark = pytest.mark.stack("embedded")


def card(page):
    return page.get_by_role("region", name="Result")


def new_board(page):
    with page.expect_navigation():
        press(page, "New board")
    return MeadowPage(page)


def test_new_board_asks_only_while_there_are_marks_to_lose(site, visitor):
    page = visitor(site, phone=True)
    question = page.get_by_role("alertdialog")
    unmarked = start_free(page)
    meadow = new_board(page)
    assert meadow.rows != unmarked.rows
    meadow.tap(0, 0)
    press(page, "New board")
    expect(question).to_contain_text("Your marks on this board will be lost")
    press(page, "Cancel")
    assert meadow.marks[0][0] == "x"

    meadow.wait_until_saved()
    page.reload()
    press(page, "New board")
    with page.expect_navigation():
        question.get_by_role("button", name="New board").tap()
    third = MeadowPage(page)
    assert third.rows != meadow.rows
    third.solve()
    expect(card(page)).to_be_visible()
    assert new_board(page).rows != third.rows


def test_new_board_keeps_marks_that_another_tab_made(site, visitor):
    stale = visitor(site)
    start_free(stale)
    other = stale.context.new_page()
    other.goto("/campfires/")
    meadow = resume(other)
    meadow.tap(0, 0)
    meadow.wait_until_saved()
    press(stale, "New board")
    expect(stale.get_by_text("This board was marked elsewhere")).to_be_visible()
    assert resume(stale).marks[0] == "x....."


def test_a_reload_or_back_keeps_the_card_but_a_fresh_visit_offers_a_board(site, visitor):
    page, friend = visitor(site), visitor(site)
    solved = start_free(page)
    friend.goto(page.get_by_label("Link to this board").input_value())
    press(friend, "Start")
    for each in page, friend:
        MeadowPage(each).solve()
        expect(card(each)).to_contain_text("Solved")
        each.reload()
        press(each, "Walk through it")
        expect(coach(each)).to_contain_text("1 of")

    page.goto("/campfires/")
    press(page, "Start")
    later = MeadowPage(page)
    assert later.rows != solved.rows
    later.tap(0, 0)
    later.wait_until_saved()
    page.go_back()
    expect(card(page)).to_contain_text("Solved")
    assert MeadowPage(page).rows == solved.rows
    # The finished board's button must not give up the board that has been begun since.
    again = new_board(page)
    assert (again.rows, again.marks[0][0]) == (later.rows, "x")


def test_practice_keeps_its_card_too_and_can_be_reported_mid_solve(site, visitor):
    page = visitor(site)
    start_daily(page).solve()
    expect(card(page)).to_be_visible()
    page.goto(f"/campfires/daily/easy/{TODAY}/practice/")
    press(page, "Start")
    meadow = MeadowPage(page)
    expect(page.get_by_role("button", name="Report this puzzle")).to_be_visible()
    meadow.solve()
    expect(card(page)).to_be_visible()
    page.reload()
    press(page, "Walk through it")
    expect(coach(page)).to_contain_text("1 of")


def test_ending_a_climb_asks_and_its_card_survives_a_reload(site, visitor):
    page = visitor(site)
    field = climb_from(site, page, "S")
    press(page, "End run")
    expect(field.panel("End this run?")).to_contain_text("cannot be taken up again")
    expect(page.get_by_text("which ends a streak")).to_be_hidden()
    press(page, "End the run")
    expect(card(page)).to_contain_text("Run over")
    page.reload()
    expect(card(page)).to_contain_text("Run over")
    expect(field.button("Walk through it")).to_be_visible()
