"""A language may use one word where English has two, so no script may decide by its wording."""

import pytest
from playwright.sync_api import expect

from tests.browser.emberfall.store import climb_from
from tests.browser.test_races import create_room, enter

pytestmark = pytest.mark.stack("embedded")

ONE_WORD = "window.gettext = window.ngettext = () => 'Word';"


def with_one_word(page):
    def translate(route):
        route.fulfill(content_type="text/javascript", body=route.fetch().text() + ONE_WORD)

    page.route("**/translations.js*", translate)
    return page


def test_the_choices_before_a_start_are_not_offered_in_a_pause(site, visitor):
    page = with_one_word(visitor(site))
    page.goto("/campfires/daily/easy/")
    expect(page.locator("#cover-choices")).to_be_visible()
    page.locator("#cover-button").click()
    page.locator("#pause").click()
    expect(page.locator("#cover-button")).to_have_text("Word")
    expect(page.locator("#cover-choices")).to_be_hidden()


def test_only_a_seat_that_is_ready_is_lit(site, visitor):
    ana = with_one_word(visitor(site))
    ben = enter(visitor(site), create_room(ana, "Ana"), "Ben", "Just watch")
    status = ana.locator("#people li").filter(has_text="Ben").locator(".pill")
    expect(status).to_have_text("Word")
    expect(status).to_have_class("pill")
    ben.get_by_text("Your seat", exact=True).click()
    ben.get_by_label("Just watch").uncheck()
    ben.locator("#go").click()
    expect(status).to_have_class("pill lit")


def test_a_spent_torch_goes_out_in_the_rack(site, visitor):
    page = visitor(site)
    climb_from(site, page, ".S# ##. ..V")  # On a generated floor, the first grass may be occupied.
    with_one_word(page).reload()
    rack = page.locator("[data-torches]")
    expect(rack).to_have_accessible_name("Word")
    page.locator("[role=gridcell][data-tile=grass]").first.click()
    expect(rack.locator("[data-sprite=torch-out]")).to_have_count(1)
