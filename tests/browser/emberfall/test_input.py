import pytest
from playwright.sync_api import expect

from tests.browser.emberfall.store import climb_from, stored_attempt
from tests.browser.network import Tunnel
from tests.emberfall.drawing import rows
from tests.support.taps import Finger

pytestmark = pytest.mark.stack("embedded")


def test_a_floor_is_played_by_keyboard_alone_and_each_outcome_is_announced(site, visitor):
    page = visitor(site)
    field = climb_from(site, page, ".#S ..# B...V")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    expect(field.cell(0, 0)).to_be_focused()
    keys("ArrowRight", "Space")
    expect(field.announcer).to_have_text("A torch lights only grass, not stone.")
    keys("ArrowDown", "ArrowDown", "Enter")
    expect(field.announcer).to_have_text(
        "Row 3, column 2, fresh flame. Torches left: 2. 1 monster will burn for 100."
    )
    keys("z")
    expect(field.cell(2, 1)).to_have_accessible_name("Row 3, column 2, grass")
    keys("Space", "a")
    expect(field.announcer).to_contain_text("The wind blows west.")
    keys("b")
    expect(field.announcer).to_have_text(
        "1 monster burned for 100. Floor 1. Monsters 1, lanterns 3, Nightfall 13."
    )
    keys("Escape")
    assert field.rows == rows(".#.S ..# Ff..V")
    keys("End", "ArrowUp", "ArrowUp", *["ArrowLeft"] * 4, "Space", "b")
    expect(field.announcer).to_contain_text("Floor 1 cleared. Score 600.")
    expect(field.panel("Floor 1 cleared")).to_be_focused()
    keys("Tab", "Enter")
    expect(field.announcer).to_contain_text("Floor 2. Monsters 4", timeout=120_000)
    expect(field.cell(0, 4)).to_be_focused()


def test_a_double_click_or_a_held_key_acts_once(site, visitor):
    page = visitor(site, reduced_motion="reduce")
    field = climb_from(site, page, "S")
    field.cell(6, 0).dblclick()
    assert field.rows[6] == "F........"
    field.button("BLAZE").dblclick()
    expect(field.nightfall).to_have_attribute("aria-valuenow", "11")
    for key, left in [("b", "10"), ("Enter", "9")]:
        for _ in range(3):
            page.keyboard.down(key)
        page.keyboard.up(key)
        expect(field.nightfall).to_have_attribute("aria-valuenow", left)
    field.wait_until_saved()
    assert stored_attempt(site, "last_move") == 4


def test_a_double_tap_resolves_one_turn_and_a_later_tap_another(site, visitor):
    page = visitor(site, phone=True)
    field = climb_from(site, page, "S", by_touch=True)
    finger = Finger(page)
    point = finger.aim(field.button("BLAZE"))
    finger.tap(point)
    finger.tap_again(point)
    assert field.rows == rows("S")
    expect(field.nightfall).to_have_attribute("aria-valuenow", "11")
    field.play("blaze")
    expect(field.nightfall).to_have_attribute("aria-valuenow", "10")
    field.wait_until_saved()
    assert stored_attempt(site, "last_move") == 2


@pytest.mark.parametrize("lost", ["loses_requests", "loses_replies"])
def test_a_blaze_that_is_sent_again_resolves_one_turn(site, visitor, lost):
    page = visitor(site, reduced_motion="reduce")
    tunnel = Tunnel(page)
    field = climb_from(site, page, "B...V")
    setattr(tunnel, lost, True)
    field.play("blaze")
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    setattr(tunnel, lost, False)
    page.reload()
    expect(field.nightfall).to_have_attribute("aria-valuenow", "11")
    field.wait_until_saved()
    assert field.rows == rows(".B..V")
    assert stored_attempt(site, "last_move") == 1
