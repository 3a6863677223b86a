"""Plays Emberfall as a person would, and reads the field as a screen reader does."""

import re

from playwright.sync_api import expect

from emberfall.engine.grid import WIDTH
from tests.browser.meadow import press

NAME = re.compile(r"Row \d, column \d, ([a-z ]+)(?:, (brute|shade|troll|hound))?(?:\. .+)?")
SYMBOLS = {
    "grass": ".",
    "stone": "#",
    "village": "V",
    "ruin": "r",
    "fresh flame": "F",
    "dying flame": "f",
    "ash": "x",
    "brute": "B",
    "shade": "S",
    "brush": "*",
    "water": "~",
    "troll": "T",
    "hound": "H",
}
POINTS = {"N": "North", "E": "East", "S": "South", "W": "West"}


def start(page, path, by_touch=False):
    page.goto(path)
    press(page, "Start")
    return FieldPage(page, by_touch)


class FieldPage:
    def __init__(self, page, by_touch=False):
        self.page = page
        self.by_touch = by_touch
        self.cells = page.locator("[role=gridcell]")
        self.caption = page.locator("[data-caption]")
        self.announcer = page.locator("#announcer")
        self.score = page.locator("[data-score]")
        self.floor = page.locator("[data-floor]")
        self.nightfall = page.get_by_role("meter", name="Turns until Nightfall")
        expect(self.cells.first).to_be_visible(timeout=120_000)

    @property
    def rows(self):
        """The field once no turn is playing out."""
        expect(self.button("Skip")).to_be_hidden()
        labels = self.cells.evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
        names = [NAME.fullmatch(label) for label in labels]
        text = "".join(SYMBOLS[name[2] or name[1]] for name in names)
        return [text[at : at + WIDTH] for at in range(0, len(text), WIDTH)]

    def cell(self, row, column):
        return self.cells.nth(row * WIDTH + column)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def play(self, *moves):
        for move in moves:
            match move.split():
                case ["wind", wind]:
                    self._press(self.button(POINTS[wind]))
                case ["light", row, column]:
                    self._press(self.cell(int(row), int(column)))
                case ["blaze", *_]:
                    self._press(self.button("BLAZE"))
                case ["undo"]:
                    self._press(self.button("Undo"))
                case ["next"]:
                    self._press(self.button("Next floor"))
                    expect(self.page.locator("[data-panel=summary]")).to_be_hidden(timeout=120_000)

    def panel(self, name):
        return self.page.get_by_role("region", name=name)

    def wait_until_saved(self):
        expect(self.page.locator("#saving")).to_have_text("Saved")

    def _press(self, target):
        target.tap() if self.by_touch else target.click()
