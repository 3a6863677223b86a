import re

from playwright.sync_api import expect

from tests.browser.meadow import MeadowPage, press, start_daily


def fires(page, run):
    board = page.locator(".replay-runs figure").nth(run)
    return board.get_by_role("gridcell", name=re.compile("fire$"))


def test_a_solve_is_reviewed_and_replayed_by_steps_and_beside_another(site, visitor):
    page = visitor(site, phone=True)
    start_daily(page).solve()
    page.get_by_role("link", name="Practise it").click()
    press(page, "Start")
    MeadowPage(page).solve()

    # A review outlasts a lost connection.
    page.route("**/review/", lambda route: route.abort(), times=1)
    press(page, "Review")
    press(page, "Try again")
    expect(page.get_by_role("heading", name="What costs you most")).to_be_visible()
    page.get_by_role("link", name="Replay").click()

    expect(page.get_by_role("slider")).to_be_enabled()
    for key, move in ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        page.keyboard.press(key)
        expect(page.get_by_text(f"Move {move} of 12")).to_be_visible()
    page.get_by_role("button", name="One move on").click(click_count=3)
    expect(fires(page, 0)).to_have_count(2)  # Each was ash first.
    for key in "+++-":
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("1")

    page.get_by_text("Another run alongside").click()
    page.get_by_role("link", name=re.compile(r"^You \d")).click()
    expect(page.get_by_role("slider")).to_have_attribute("max", "24")
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    for run in 0, 1:
        expect(fires(page, run)).to_have_count(6)
    expect(page.get_by_role("button", name="One move on")).to_be_disabled()
