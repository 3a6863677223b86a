"""What the board says to eyes, ears and screen readers."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.campfires.pages import (
    SKINS,
    ask_for_hint,
    coach,
    lettered,
    open_settings,
    start_free,
    wear,
)
from tests.browser.meadow import press

pytestmark = pytest.mark.stack("embedded")

# Notes down the pitch of everything that the page's own synthesiser is asked to play.
LISTEN = """
    window.heard = [];
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        if (value) heard.push(Math.round(value));
        return setValueAtTime.call(this, value, time);
    };
"""


@pytest.fixture
def page(site, visitor):
    page = visitor(site)
    page.add_init_script(LISTEN)
    return page


def heard(page):
    return tuple(page.evaluate("heard.splice(0)"))


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_camp_letters_can_be_switched_on_beside_the_board(page):
    start_free(page)
    assert lettered(page) == set()
    page.get_by_label("Letters").check()
    assert lettered(page) == set("ABCDEF")


def test_a_screen_reader_hears_each_move_conflict_and_hint(page):
    meadow, announcer = start_free(page, "hard"), page.locator("#announcer")
    keys(page, "f")
    expect(announcer).to_have_text("Fire lit. 1 of 10 fires.")
    keys(page, "ArrowDown", "f")
    expect(page.locator(":focus")).to_have_accessible_name(
        f"Row 2, column 1, camp {meadow.rows[1][0]}, fire"
    )
    expect(announcer).to_contain_text("Conflict: another fire is in this column.")
    keys(page, "h")
    expect(announcer).to_contain_text("does not belong there")
    expect(page.locator(".square[data-note=settles]")).to_have_accessible_description(
        "Settled by this step"
    )
    keys(page, "Tab", "Tab")
    expect(page.get_by_role("button", name="Remove it")).to_be_focused()
    keys(page, "Enter")
    expect(announcer).to_have_text("Wiped. 1 of 10 fires.")
    expect(meadow.square(1, 0)).to_be_focused()


def test_hidden_conflicts_are_neither_shown_announced_nor_sounded(page):
    meadow = start_free(page, "hard")
    glowing = page.locator("[role=gridcell][aria-invalid=true]")
    open_settings(page)
    page.get_by_label("Show conflicts").uncheck()
    meadow.square(0, 0).focus()
    (_, first), (_, second) = meadow.answer[:2]
    keys(page, *["ArrowRight"] * first, "f", "ArrowDown")
    heard(page)
    keys(page, "f")
    clashing = heard(page)
    expect(page.locator("#announcer")).to_have_text("Fire lit. 2 of 10 fires.")
    expect(glowing).to_have_count(0)
    page.get_by_label("Show conflicts").check()
    expect(glowing).to_have_count(2)
    meadow.square(1, first).focus()
    keys(page, "f", "Home", *["ArrowRight"] * second)
    heard(page)
    keys(page, "f")
    assert heard(page) == clashing


def test_each_kind_of_move_has_its_own_sound_until_sound_is_switched_off(page):
    meadow, sounds = start_free(page), []
    for gesture in ["x"], ["f"], ["ArrowRight", "f"], ["z"]:
        keys(page, *gesture)
        sounds.append(heard(page))
    open_settings(page)
    page.get_by_label("Sound").uncheck()
    press(page, "Clear")
    assert heard(page) == ()
    page.get_by_label("Sound").check()
    page.evaluate("scrollTo(0, 0)")
    meadow.light(meadow.answer[:-1])
    meadow.tap(*meadow.answer[-1])
    heard(page)
    meadow.tap(*meadow.answer[-1])
    sounds.append(heard(page))
    assert len(set(sounds) - {()}) == 5
    assert len(sounds[-1]) == 5


def test_the_play_page_passes_axe_in_every_skin(page):
    meadow = start_free(page)
    meadow.light([(0, 0), (0, 2)])
    page.get_by_label("Letters").check()
    open_settings(page)
    ask_for_hint(page)
    for index, skin in enumerate(SKINS):
        wear(page, skin)
        page.emulate_media(color_scheme=["light", "dark"][index % 2])
        assert_accessible(page)
    press(page, "Clear")
    page.evaluate("scrollTo(0, 0)")
    meadow.solve()
    press(page, "Walk through it")
    expect(coach(page)).to_be_visible()
    assert_accessible(page)
