"""The editor's desk, from `createsuperuser` on."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.meadow import MeadowPage, press, start_daily
from tests.support.clocks import TODAY
from tests.support.editing import EASY_7, MIDNIGHT, SEVERAL_ANSWERS, TOMORROW, grids
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.stack("embedded")


def sign_in_as_owner(site, visitor, name):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    made = site.run("createsuperuser", "--noinput", "--username", name, "--email=o@example.org")
    assert made.returncode == 0, made.stderr
    page = visitor(site)
    page.goto("/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_role("heading", name="Review").get_by_role("link").click()
    return page


def fires_on(meadow):
    return [(row, marks.index("F")) for row, marks in enumerate(meadow.marks) if "F" in marks]


def test_an_editor_replaces_tomorrows_hard_and_after_midnight_a_player_gets_it(new_site, visitor):
    site = new_site().start()
    site.wait_for_day(TOMORROW)
    desk = sign_in_as_owner(site, visitor, "olive")
    expect(desk.get_by_role("grid")).to_have_count(0)
    assert_accessible(desk)
    desk.get_by_role("link", name=re.compile("Campfires Hard ?, 15 March")).click()
    press(desk, "Open it, unranked")
    rejected = MeadowPage(desk).rows

    desk.get_by_text("Reject", exact=True).click()
    desk.get_by_role("textbox", name="Reason").fill("Too like last Tuesday’s")
    press(desk, "Reject and replace")
    desk.get_by_role("button", name="Open it, unranked").click(timeout=120_000)
    replacement = MeadowPage(desk)
    assert replacement.rows != rejected
    assert fires_on(replacement) == []
    press(desk, "Answer")
    assert fires_on(replacement) == replacement.answer
    press(desk, "Next")
    expect(desk.get_by_text(re.compile(r"^1/\d+ · "))).to_be_visible()
    assert len(fires_on(replacement)) == 0
    desk.get_by_role("slider").press("End")
    assert fires_on(replacement) == replacement.answer
    expect(desk.locator("dt:text-is('SAT solver') + dd")).to_have_text("1 answer")
    assert_accessible(desk)

    desk.get_by_role("link", name="Playtest").click()
    press(desk, "Start")
    MeadowPage(desk).solve()
    desk.get_by_role("link", name="Give your verdict").click()
    press(desk, "Approve")
    slot = desk.locator(".review-slot").filter(has_text="Campfires Hard, 15 March")
    expect(slot).to_contain_text("Approved")

    site.set_time(MIDNIGHT + timedelta(minutes=1))
    player = visitor(site)
    meadow = start_daily(player, "hard")
    assert meadow.rows == replacement.rows
    meadow.solve()
    player.get_by_text("Report this puzzle").click()
    player.get_by_label("Anything to add?").fill("<b>Lovely</b>")
    press(player, "Send to the editors")
    expect(player.get_by_text("The editors have your report")).to_be_visible()

    slot.get_by_role("link").click()
    expect(desk.get_by_text("can never be edited or replaced")).to_be_visible()
    expect(desk.locator("dt:text-is('Solve rate') + dd")).to_have_text("100%")
    expect(desk.get_by_text("<b>Lovely</b>")).to_be_visible()
    assert_accessible(desk)

    import_a_board_for_free_play(desk, player)  # Here, as it too needs a site of its own.


def import_a_board_for_free_play(desk, player):
    desk.get_by_role("link", name="Import", exact=True).click()
    # Longer than Django takes in a form's field.
    desk.get_by_label("Paste boards").evaluate(
        "(field, boards) => { field.value = boards + ' '.repeat(2_700_000) }",
        grids(SEVERAL_ANSWERS, EASY_7),
    )
    desk.get_by_label("Credit line").fill("Set by Ada")
    press(desk, "Prove and grade")
    expect(desk.get_by_role("link", name="Ready 1")).to_be_visible(timeout=120_000)
    one, other = (MeadowPage(desk, figure) for figure in desk.get_by_role("figure").all())
    assert one.rows == other.rows == SEVERAL_ANSWERS.split()
    assert fires_on(one) != fires_on(other)
    assert_accessible(desk)
    desk.get_by_label("Tick all").check()
    press(desk, "Add to free play")
    desk.get_by_role("alertdialog").get_by_role("button", name="Add to free play").click()
    expect(desk.get_by_text("of Pasted boards is now in free play.")).to_be_visible()

    player.goto("/campfires/?level=easy&go")
    assert MeadowPage(player).rows == EASY_7.split()
    expect(player.get_by_text("Set by Ada")).to_be_visible()
    expect(player.get_by_text("Free play · 7×7")).to_be_visible()


def test_an_editor_steps_through_each_floors_par_line(site, visitor):
    site.wait_for_day(TODAY)
    desk = sign_in_as_owner(site, visitor, "reviewing-owner")
    desk.get_by_role("link", name=re.compile("Emberfall Trial ?, 14 March")).click()
    press(desk, "Open it, unranked")
    floors = desk.locator("[data-review]")
    expect(floors).to_have_count(3)
    assert_accessible(desk)
    for floor in floors.all():
        expect(floor).to_contain_text("Par is")
        par = re.search(r"par ([\d,]+)", floor.get_by_role("heading").inner_text())[1]
        turns = int(floor.locator("dt:text-is('Turns in the par line') + dd").inner_text())
        for turn in range(1, turns + 1):
            floor.get_by_role("button", name="Next step").dispatch_event("click")
            expect(floor).to_contain_text(f"Turn {turn} of {turns}")
            floor.get_by_role("button", name="Next step").dispatch_event("click")
        expect(floor).to_contain_text(f"Cleared for {par}")
