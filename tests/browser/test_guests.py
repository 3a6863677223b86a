"""One browser, shared by guests, accounts and sites."""

import pytest
from playwright.sync_api import expect

from tests.browser.campfires.pages import open_settings, wear
from tests.browser.meadow import MeadowPage, press, start_daily
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.stack("embedded")


def enter(page, name, button="Sign in"):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        press(page, button)


def sign_up(page, name):
    page.goto("/accounts/signup/")
    enter(page, name, "Sign up")
    return page


def sign_out(page):
    page.goto("/accounts/")
    with page.expect_navigation():
        press(page, "Sign out")


def test_a_parent_says_no_is_warned_before_resuming_and_leaves_the_childs_board(site, visitor):
    start_daily(sign_up(visitor(site), "Parent")).page.close()
    page = visitor(site, phone=True)
    meadow = start_daily(page)
    meadow.light(meadow.answer[:1])
    meadow.wait_until_saved()
    marks = meadow.marks
    page.get_by_role("link", name="Sign in").click()
    enter(page, "Parent")
    expect(page.get_by_role("checkbox", name="Campfires Easy")).to_be_checked()
    press(page, "No, not mine")
    expect(page.get_by_role("button", name="Resume")).to_be_enabled()
    expect(page.get_by_text("here it is unranked")).to_be_visible()
    sign_out(page)
    page.goto("/campfires/daily/easy/")
    press(page, "Resume")
    assert MeadowPage(page).marks == marks


def test_a_guest_signs_in_from_a_room_says_yes_and_is_back_in_their_seat(site, visitor):
    page = sign_up(visitor(site, phone=True), "Friend")
    sign_out(page)
    start_daily(page, "medium")
    page.goto("/races/")
    page.locator("button[formaction$='/new/'], form[action$='/new/'] button").first.click()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    room = page.url
    page.get_by_role("link", name="Sign in").click()
    enter(page, "Friend")
    press(page, "Yes, add them")
    expect(page).to_have_url(room)
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    page.goto("/campfires/daily/medium/")
    expect(page.get_by_role("button", name="Resume")).to_be_enabled()


def test_a_visitors_skin_goes_to_a_new_account_but_never_over_an_old_ones(site, visitor):
    page, skin = visitor(site), "data-campfires-skin"

    def choose(name):
        page.goto("/campfires/daily/hard/")
        open_settings(page)
        wear(page, name)

    choose("Frost")
    sign_up(page, "Stylist")
    with page.expect_response("**/preferences/*"):
        page.goto("/campfires/daily/hard/")
    sign_out(page)
    choose("Harvest")
    page.locator("nav").get_by_role("link", name="Sign in").click()
    enter(page, "Stylist")
    expect(page.locator("html")).to_have_attribute(skin, "frost")
    sign_out(page)
    page.goto("/campfires/daily/hard/")
    expect(page.locator("html")).to_have_attribute(skin, "harvest")


def test_two_sites_on_one_host_keep_their_own_guests_and_accounts(site, new_site, visitor):
    other = new_site(FIRESIDE_SECRET_KEY="the-other-site-0123456789-abcdefghijklmnopqrstuvwxyz")
    page = sign_up(visitor(site), "Neighbour")
    page.goto(f"{other.start().url}/campfires/daily/easy/")
    press(page, "Start")
    MeadowPage(page)
    page.goto("/")
    expect(page.get_by_role("link", name="Neighbour")).to_be_visible()
    sign_out(page)
    start_daily(page)
    for each in other, site:
        page.goto(f"{each.url}/campfires/daily/easy/")
        expect(page.get_by_role("button", name="Resume")).to_be_enabled()


def test_a_daily_that_cannot_be_played_no_longer_advises_signing_in_first(site, visitor):
    page = visitor(site, phone=True)

    def to_a_missing_attempt(route):
        ticket = route.fetch().json()
        socket = ticket["socket"].replace(ticket["token"], ticket["token"][::-1])
        route.fulfill(json=ticket | {"socket": socket})

    page.route("**/start/", to_a_missing_attempt)
    page.goto("/campfires/daily/easy/")
    expect(page.locator("#cover .guest-notice")).to_be_visible()
    press(page, "Start")
    expect(page.get_by_role("heading", name="This cannot be played")).to_be_visible()
    expect(page.locator("#cover .guest-notice")).to_have_count(0)
