import re

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press, resume, start_daily
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.stack("embedded")


def fill_in(page, path, name, button):
    page.goto(path)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)
    expect(page.get_by_text(f"signed in as {name}")).to_be_visible()
    return page


def test_a_streak_and_an_unfinished_board_follow_the_account_to_a_new_device(site, visitor):
    laptop = fill_in(visitor(site), "/accounts/signup/", "Nomad", "Sign up")
    start_daily(laptop).solve()
    expect(laptop.get_by_text("New badge: First light")).to_be_visible()
    meadow = start_daily(laptop, "hard")
    meadow.light(meadow.answer[:2])
    meadow.wait_until_saved()
    marks = meadow.marks

    phone = fill_in(visitor(site, phone=True), "/accounts/login/", "Nomad", "Sign in")
    expect(phone.get_by_role("listitem").filter(has_text="Easy")).to_contain_text("Streak 1")
    phone.get_by_role("link", name="Continue Campfires Hard").click()
    assert resume(phone).marks == marks


def test_sharing_without_a_clipboard_leaves_the_text_selected(site, visitor):
    page = visitor(site)
    # As on plain HTTP, where a browser offers neither.
    page.add_init_script(
        "delete Navigator.prototype.clipboard; Document.prototype.execCommand = () => false"
    )
    meadow = start_daily(page)
    meadow.solve()
    press(page, "Share")
    expect(page.get_by_role("button", name="Selected: copy it")).to_be_visible()
    selected = page.get_by_label("Text to share").evaluate(
        "field => field.value.slice(field.selectionStart, field.selectionEnd)"
    )
    assert re.fullmatch(r"(?s)Campfires Easy #1\n.*🔥.*Solved in .*/daily/easy/", selected)
