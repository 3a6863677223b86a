import re
import signal
from datetime import timedelta

from playwright.sync_api import expect

from hub.races.actions.hurry import LAST_CALL
from tests.browser.meadow import press
from tests.browser.test_races import confirm, create_room, enter, own_meadow


def test_a_host_who_does_not_race_runs_two_rounds_across_a_restart(new_site, visitor):
    site = new_site().start()
    host = visitor(site, timezone_id="Asia/Kolkata")
    link = create_room(host, "Ana")
    host.get_by_role("link", name="Plan a race night").click()
    host.get_by_label("Name").fill("Friday cup")
    tomorrow = f"{site.now + timedelta(days=1):%Y-%m-%d}T18:30"
    host.get_by_label("Start time").fill(tomorrow)
    host.get_by_label("Rounds").select_option("2")
    host.get_by_label("Game and level of round 2").select_option("campfires/easy")
    host.get_by_label("I will run it without racing").check()
    press(host, "Plan it")
    host.get_by_role("link", name="Change or cancel").click()
    expect(host.get_by_label("Start time")).to_have_value(tomorrow)
    press(host, "Save")

    ben = visitor(site, phone=True, timezone_id="America/New_York", color_scheme="dark")
    ben.goto(link)
    expect(ben.locator("local-time")).to_contain_text(re.compile(r"\b0?9:00 .* in \d\d:"))
    enter(ben, link, "Ben")
    cat = enter(visitor(site), link, "Cat")
    press(host, "Start round 1")
    confirm(host, "Start round 1")
    own_meadow(cat).solve()
    press(host, "Finish in 30 s")
    confirm(host, "Finish in 30 s")
    expect(ben.locator("#hurried")).to_be_visible()
    expect(ben.locator("#clock")).to_have_text(re.compile(r"^0:[0-3]\d$"))
    site.set_time(site.now + LAST_CALL)
    expect(ben.locator("#night-own")).to_contain_text("2 points behind")
    press(host, "Hold")
    expect(ben.get_by_text("The host has stopped the countdown.")).to_be_visible()

    site.stop(signal.SIGKILL)
    site.start()
    for page in (host, ben, cat):
        page.reload()
        expect(page.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    press(host, "Start round 2")
    own_meadow(ben).solve()
    own_meadow(cat).solve()
    expect(host.locator("#night-podium li")).to_have_text(["Cat1 3 points", "Ben2 2 points"])
    expect(ben.locator("#night-own")).to_contain_text("+2Place 2 of 2")
