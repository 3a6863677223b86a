import pytest
from playwright.sync_api import expect

from tests.browser.emberfall.field import FieldPage
from tests.browser.emberfall.store import climb_from, stored_attempt
from tests.browser.network import Tunnel
from tests.emberfall.drawing import rows

pytestmark = pytest.mark.stack("embedded")


@pytest.fixture
def page(site, visitor):
    return visitor(site, reduced_motion="reduce")


def test_a_climb_goes_on_through_a_wait_a_reload_and_a_change_of_device(site, visitor, page):
    tunnel = Tunnel(page)
    field = climb_from(site, page, ".S# ##. ..V")
    field.play("light 0 0", "blaze")
    summary = field.panel("Floor 1 cleared")
    assert [row.split() for row in summary.get_by_role("row").all_inner_texts()] == [
        ["Monsters", "burned", "100"],
        ["Torches", "saved", "2", "\N{MULTIPLICATION SIGN}", "60", "120"],
        ["Villages", "standing", "1", "\N{MULTIPLICATION SIGN}", "40", "40"],
        ["Turns", "to", "spare", "11", "\N{MULTIPLICATION SIGN}", "25", "275"],
        ["This", "floor", "535"],
    ]
    expect(summary).to_contain_text("40 better than the par of 495")

    field.wait_until_saved()
    tunnel.loses_replies = True
    field.button("Next floor").click()
    expect(summary.get_by_role("status")).to_have_text("The next floor is on its way…")
    tunnel.loses_replies = False
    page.reload()
    expect(field.floor).to_have_text("2", timeout=120_000)
    field.play("wind S", "blaze")
    row, column = divmod("".join(field.rows).index("."), 9)
    field.play(f"light {row} {column}")
    field.wait_until_saved()
    left = field.rows

    phone = visitor(site, phone=True, storage_state={"cookies": page.context.cookies()})
    phone.goto("/emberfall/")
    field = FieldPage(phone, by_touch=True)
    expect(page.get_by_role("heading", name="Open elsewhere")).to_be_visible()
    assert field.rows == left
    expect(field.score).to_have_text("535")
    expect(field.button("South")).to_have_attribute("aria-pressed", "true")
    field.play("undo")
    assert field.rows[row][column] == "."


def test_a_run_is_lost_with_its_last_lantern(site, page):
    field = climb_from(site, page, "BV.V.V")
    field.play("blaze")
    expect(field.announcer).to_contain_text("A village fell.")
    expect(page.get_by_role("img", name="2 lanterns")).to_be_visible()
    field.play(*["blaze"] * 3)
    expect(field.caption).to_have_text("A village will fall! That ends the run.")
    field.play("blaze")
    expect(field.caption).to_have_text("The last lantern has gone out.")
    expect(field.panel("Result")).to_contain_text("Run over")
    assert field.rows == rows(".r.r.B")
    assert stored_attempt(site, "outcome") == "lost"


def test_a_run_is_lost_at_nightfall(site, page):
    field = climb_from(site, page, "S")
    field.play(*["blaze"] * 11)
    expect(field.nightfall).to_have_attribute("aria-valuenow", "1")
    expect(field.panel("Result")).to_be_hidden()
    field.play("blaze")
    expect(field.caption).to_have_text("Night has fallen.")
    expect(field.panel("Result")).to_contain_text("Run over")
    assert stored_attempt(site, "outcome") == "lost"


def test_a_floor_that_cannot_be_won_says_so_and_offers_to_end_the_run(site, page):
    field = climb_from(site, page, "S")
    field.play("light 4 8", "light 5 8", "light 6 8", "blaze")
    offer = field.panel("This floor cannot be won")
    expect(offer).to_be_hidden()
    field.play("blaze")
    expect(offer).to_be_focused()
    field.button("Stay").click()
    field.play("blaze")
    expect(offer).to_be_hidden()
    expect(field.caption).to_have_text("This floor cannot be won.")
    page.reload()
    field.button("End the run").click()
    expect(field.panel("Result")).to_contain_text("Run over")


def test_a_run_ends_at_will_once_confirmed_and_its_par_line_can_be_stepped_through(site, page):
    field = climb_from(site, page, ".S")
    field.button("End run").click()
    field.button("Play on").click()
    field.play("wind N", "blaze")
    expect(field.nightfall).to_have_attribute("aria-valuenow", "11")
    field.button("End run").click()
    field.button("End the run").click()

    field.button("Walk through it").click()
    expect(field.caption).to_have_text("Par is 495, in one turn.")
    field.button("Next step").click()
    expect(field.caption).to_have_text("Turn 1 of 1: one torch. The wind blows east.")
    assert field.rows == rows("FS")
    field.button("Next step").click()
    expect(field.caption).to_have_text("Cleared for 495, with the bonus.")
    assert field.rows == rows("fF")
    field.button("Back").click()
    field.cell(3, 3).click()
    assert field.rows == rows("FS")


def test_a_climber_who_must_queue_for_the_next_floor_keeps_their_place_over_a_reload(site, page):
    field = climb_from(site, page, ".S# ##. ..V")
    field.play("light 0 0", "blaze")
    others = ", ".join(
        f"('emberfall', 'floor-2', 'free', 'other.{n}', true, '2100-01-01')" for n in range(99)
    )
    columns = "game, level, use, holder, is_waiting, expires_at"
    site.sql(f"INSERT INTO puzzles_reservation ({columns}) VALUES {others}")
    place = field.panel("Floor 1 cleared").get_by_text("You are number 100 in the queue.")
    try:
        field.button("Next floor").click()
        expect(place).to_be_visible()
        page.reload()
        expect(place).to_be_visible()
    finally:
        site.sql("DELETE FROM puzzles_reservation WHERE holder LIKE 'other.%'")
    expect(field.floor).to_have_text("2", timeout=120_000)
