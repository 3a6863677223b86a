"""A turn playing out. The page's timers are stopped, and the tests move them on by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.emberfall.store import climb_from
from tests.browser.network import Tunnel
from tests.emberfall.drawing import rows

pytestmark = [pytest.mark.stack("embedded"), pytest.mark.animated]

OPENING = ".S .S ....B...V"
AFTER = "fF fF .....B..V"
WITNESS = """
    window.notes = 0;
    window.OscillatorNode = class extends OscillatorNode {
        start(at) { notes++; super.start(at); }
    };
    window.flashed = [];
    new MutationObserver(changes => flashed.push(
        ...changes.flatMap(change => [...change.addedNodes]).map(node => node.textContent)
    )).observe(document, {childList: true, subtree: true});
"""


@pytest.fixture
def page(site, visitor):
    page = visitor(site)
    page.clock.install()
    return page


def plan(site, page, drawing=OPENING):
    field = climb_from(site, page, drawing)
    field.play("light 0 0", "light 1 0")
    field.wait_until_saved()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    return field


def test_fire_kills_and_steps_play_in_order_with_no_word_from_the_server(site, page):
    page.add_init_script(WITNESS)
    tunnel = Tunnel(page)
    field = plan(site, page)
    tunnel.loses_replies = True
    notes = page.evaluate("notes")
    field.play("blaze")
    expect(field.cell(0, 1)).to_have_accessible_name("Row 1, column 2, fresh flame, shade")
    expect(field.score).to_have_text("0")
    for score, points in [("100", "+100"), ("300", "+200")]:
        page.clock.run_for(380)
        expect(field.score).to_have_text(score)
        assert points in page.evaluate("flashed")
        expect(field.cell(2, 4)).to_have_accessible_name("Row 3, column 5, grass, brute")
    page.clock.run_for(600)
    assert field.rows == rows(AFTER)
    assert page.evaluate("notes") == notes + 3


@pytest.mark.parametrize("interruption", ["skip", "move", "reload"])
def test_a_turn_cut_short_leaves_the_right_field(site, page, interruption):
    field = plan(site, page)
    field.play("blaze")
    field.wait_until_saved()
    expect(field.button("Skip")).to_be_visible()  # The server's answer did not cut it short.
    if interruption == "skip":
        field.button("Skip").click()
    elif interruption == "move":
        field.play("wind N")
    else:
        page.reload()
    expect(field.score).to_have_text("300")
    assert field.rows == rows(AFTER)
    page.clock.run_for(1500)
    assert field.rows == rows(AFTER)


def test_the_result_waits_for_the_last_turn(site, page):
    field = plan(site, page, ".V .V BV")
    field.play("blaze")
    field.wait_until_saved()
    expect(field.button("Skip")).to_be_visible()
    expect(field.panel("Result")).to_be_hidden()
    field.button("Skip").click()
    expect(field.panel("Result")).to_contain_text("Run over")
