"""What the Campfires tests ask of a page, besides playing on it."""

import re

from playwright.sync_api import expect

from tests.browser.meadow import MeadowPage, press

SKINS = ["Canvas", "Harvest", "Frost", "Midnight", "Contrast"]


def start_free(page, level="easy"):
    page.goto(f"/campfires/?level={level}")
    press(page, "Start")
    return MeadowPage(page)


def hint_button(page):
    return page.get_by_role("button", name=re.compile("^Hint"))


def coach(page):
    return page.get_by_role("region", name="Explanation")


def ask_for_hint(page):
    hint_button(page).click()
    expect(coach(page)).to_be_visible()


def noted(within, role):
    """The squares that an explanation gives this role."""
    return within.get_by_role("gridcell").evaluate_all(
        "(squares, role) => squares.flatMap((each, at) => each.dataset.note === role ? [at] : [])",
        role,
    )


def lettered(page):
    """The camps whose letters are drawn."""
    letters = page.get_by_role("gridcell").evaluate_all(
        "squares => squares.map(square => getComputedStyle(square, '::after').content)"
    )
    return set(re.findall("[A-Z]", "".join(letters)))


def open_settings(page):
    page.get_by_text("Settings", exact=True).click()


def wear(page, skin):
    page.get_by_role("radio", name=skin).check()


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


def look(page):
    """The colours of the first meadow's cloth, fire and ground."""
    return page.locator(".meadow-frame").first.evaluate(
        """frame => [
            getComputedStyle(frame.querySelector(".square")).backgroundColor,
            getComputedStyle(frame).getPropertyValue("--flame-outer"),
            getComputedStyle(frame, "::before").backgroundColor,
        ]"""
    )
