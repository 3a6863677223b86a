import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press, resume, start_daily
from tests.browser.test_coming_back import fill_in
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.stack("embedded")


def test_a_new_password_stops_the_other_devices_board_and_not_this_ones(site, visitor):
    laptop = fill_in(visitor(site), "/accounts/signup/", "น้ำฝน", "Sign up")
    phone = fill_in(visitor(site, phone=True), "/accounts/login/", "น้ำฝน", "Sign in")
    here, there = start_daily(laptop), start_daily(phone, "hard")
    for meadow in (here, there):
        meadow.light(meadow.answer[:1])
        meadow.wait_until_saved()
    marks = there.marks

    tab = laptop.context.new_page()
    tab.goto("/accounts/password/change/")
    tab.get_by_label("Current password").fill(PASSWORD)
    for field in tab.get_by_label("New password").all():
        field.fill("embers at dawn")
    with laptop.expect_websocket():
        press(tab, "Change password")
    expect(tab.get_by_text("Your password is changed.")).to_be_visible()
    expect(phone.get_by_text("You have been signed out.").first).to_be_visible()

    here = resume(laptop)
    here.light(here.answer[1:])
    expect(laptop.get_by_text("New badge: First light")).to_be_visible()

    phone.get_by_role("link", name="Sign in").last.click()
    phone.get_by_label("Username").fill("น้ำฝน")
    phone.get_by_label("Password").fill("embers at dawn")
    press(phone, "Sign in")
    assert resume(phone).marks == marks
