import pytest
from playwright.sync_api import expect

from tests.browser.emberfall.field import FieldPage
from tests.browser.emberfall.store import stored_puzzle
from tests.browser.meadow import press
from tests.browser.test_races import create_room, enter, give_up

pytestmark = [pytest.mark.stack("embedded"), pytest.mark.animated]


def test_a_race_is_one_floor_that_fits_a_phone_and_the_higher_score_wins(site, visitor):
    ana = visitor(site)
    link = create_room(ana, "Ana", "emberfall/floor")
    ben = enter(visitor(site, phone=True, reduced_motion="reduce"), link, "Ben")
    press(ana, "Start race")
    field = FieldPage(ben)
    assert field.rows == FieldPage(ana).rows
    expect(field.button("BLAZE")).to_be_in_viewport(ratio=0.99)
    expect(field.button("End run")).to_be_hidden()
    _, line = stored_puzzle(site)
    field.play(*line)
    expect(field.panel("Floor cleared")).to_contain_text("Level with par")
    expect(ben.get_by_text("The boards are shown when the race is over")).to_be_visible()
    assert "forfeit your score" in give_up(ana)
    expect(field.panel("Results").get_by_role("heading")).to_have_text("Ben wins")
    expect(ana.get_by_role("listitem", name="Ben").get_by_role("img")).to_be_visible()
