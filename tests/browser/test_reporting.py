"""Reporting a puzzle from the play screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.campfires.pages import start_free
from tests.browser.meadow import press, start_daily
from tests.browser.test_races import create_room, enter, own_meadow

pytestmark = pytest.mark.stack("embedded")

THANKS = "The editors have your report"


def dialog(page):
    return page.get_by_role("dialog", name="Tell the editors")


def write(page, words):
    press(page, "Report this puzzle")
    page.get_by_label("Anything to add?").press_sequentially(words)


def stored(site, words):
    return site.sql(f"SELECT is_mid_solve FROM review_report WHERE text = '{words}'")


def test_a_stuck_player_reports_a_daily_and_plays_on(site, visitor):
    page = visitor(site, phone=True)
    page.goto("/campfires/daily/easy/")
    expect(page.get_by_text("Report this puzzle")).to_be_hidden()
    meadow = start_daily(page)
    meadow.tap(0, 0)
    marks, words = meadow.marks, "fix z h"
    write(page, words)
    expect(dialog(page)).to_contain_text("Writing does not stop the clock.")
    expect(dialog(page)).to_be_in_viewport(ratio=1)
    assert violations(page) == []

    page.route("**/report/", lambda route: route.abort(), times=1)
    press(page, "Send to the editors")
    expect(dialog(page)).to_contain_text("The server did not answer")
    expect(page.get_by_label("Anything to add?")).to_have_value(words)
    press(page, "Send to the editors")
    expect(dialog(page)).to_contain_text(THANKS)
    page.keyboard.press("f")
    press(page, "Close")
    assert (meadow.marks, stored(site, words)) == (marks, [(True,)])

    page.evaluate("scrollTo(0, 0)")
    meadow.solve()
    expect(page.get_by_role("region", name="Result")).to_contain_text("Report this puzzle")
    write(page, "got it")
    expect(page.get_by_text("Your board is kept")).to_be_hidden()
    press(page, "Send to the editors")
    expect(dialog(page)).to_contain_text(THANKS)
    assert stored(site, "got it") == [(False,)]


def test_a_report_can_be_put_aside_and_says_so_if_its_player_has_gone(site, visitor):
    page = visitor(site)
    start_free(page)
    write(page, "hm")
    page.keyboard.press("Escape")
    press(page, "Report this puzzle")
    expect(page.get_by_label("Anything to add?")).to_have_value("hm")
    page.context.clear_cookies()
    press(page, "Send to the editors")
    expect(dialog(page)).to_contain_text("no longer signed in")


def test_a_racers_report_outlives_the_race(site, visitor):
    ana = visitor(site)
    ben = enter(visitor(site, phone=True), create_room(ana, "Ana"), "Ben")
    press(ana, "Start race")
    meadows = [own_meadow(page) for page in (ana, ben)]
    write(ben, "unfair")
    expect(dialog(ben)).to_contain_text("The race goes on while you write.")
    press(ben, "Send to the editors")
    expect(dialog(ben)).to_contain_text(THANKS)
    press(ben, "Close")
    ben.evaluate("scrollTo(0, 0)")
    meadows[1].solve()
    write(ben, "too easy")
    meadows[0].solve()
    expect(ben.locator("#results")).to_be_visible()
    expect(dialog(ben)).to_be_in_viewport(ratio=1)
    # Its styles have not left with the table.
    expect(dialog(ben).get_by_text("Anything to add?")).to_have_css("font-weight", "600")
    press(ben, "Send to the editors")
    expect(dialog(ben)).to_contain_text(THANKS)
    assert stored(site, "unfair") + stored(site, "too easy") == [(True,), (False,)]
