"""Plays quick matches through the page."""

from playwright.sync_api import expect

from tests.browser.meadow import press
from tests.browser.test_races import confirm, own_meadow

THINKING_MS = 900


class HeldClock:
    """Stops the sites' time, so that a room waits for everyone however slow the machine is."""

    def __init__(self, *sites):
        self._sites, self._now = sites, max(site.now for site in sites)
        self._set(hold=True)

    def advance(self, span):
        self._now += span
        self._set(hold=True)

    def release(self, after):
        self._now += after
        self._set(hold=False)

    def _set(self, hold):
        for site in self._sites:
            site.set_time(self._now, hold)


def ask_for_match(page, level="Campfires Easy"):
    page.goto("/races/")
    page.get_by_role("button", name=level).click()
    wait_for_rivals(page)


def wait_for_rivals(page):
    expect(page.get_by_role("heading", name="Finding rivals")).to_be_visible()
    expect(page.locator(".campsite [data-seat]").first).to_be_visible()


def line_up(page):
    return page.get_by_role("list", name="The line-up").get_by_role("listitem")


def own_result(page):
    return page.get_by_role("region", name="Your result")


def solve_with_thought(page):
    """A faster run would be held, and make no recording."""
    meadow = own_meadow(page)
    for square in meadow.answer:
        page.wait_for_timeout(THINKING_MS)
        meadow.light([square])
    return meadow


def leave(page):
    """Returns what the page said would be lost."""
    press(page, "Leave")
    with page.expect_event("load"):
        return confirm(page, "Leave")
