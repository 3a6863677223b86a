import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.campfires.pages import figure, noted, start_free
from tests.browser.meadow import press

pytestmark = pytest.mark.stack("embedded")


def test_a_review_draws_each_moment_and_steps_through_it_by_keyboard(site, visitor):
    page = visitor(site, phone=True)
    meadow = start_free(page)
    wrong = (0, (meadow.answer[0][1] + 1) % meadow.size)
    meadow.light([wrong])
    meadow.light(meadow.answer[1:2])
    meadow.tap(*wrong)
    meadow.solve()
    review = page.get_by_role("button", name="Review", exact=True)
    expect(review).to_be_visible()
    # As if each move had taken 20 seconds.
    site.sql(
        "UPDATE attempts_logentry SET elapsed_ms = 20000 * (position + 1) "
        "WHERE attempt_id = (SELECT id FROM attempts_attempt ORDER BY ended_at DESC LIMIT 1)"
    )
    press(page, "Review")
    expect(figure(page, "Longest stall")).to_have_text(re.compile("0:[24]0"))

    stall = page.locator("[data-moment^=stall]", has_text="Wrong marks").first
    name = stall.get_attribute("data-moment")
    page.locator(f"[data-opens={name}]").click(position={"x": 3, "y": 30})
    expect(stall.locator("summary")).to_be_focused()
    expect(stall.get_by_text("does not belong there")).to_be_visible()
    assert noted(stall, "settles") == [wrong[1]]

    stall.get_by_role("button", name="Next").focus()
    page.keyboard.press("ArrowRight")
    expect(stall.get_by_text("does not belong there")).to_be_hidden()
    expect(stall.get_by_role("gridcell").nth(wrong[1])).not_to_have_attribute("data-mark", "fire")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)
