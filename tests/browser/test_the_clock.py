import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import MeadowPage, press, resume, seconds_shown, set_hidden, start_daily
from tests.support.clocks import NOON

pytestmark = pytest.mark.stack("embedded")
MIDNIGHT = NOON + timedelta(hours=12)


def daily_already_played_for(elapsed_ms, site, page):
    start_daily(page)
    page.goto("/")
    site.sql(
        f"UPDATE attempts_attempt SET elapsed_ms = {elapsed_ms}, epoch = epoch + 1"
        " WHERE id = (SELECT max(id) FROM attempts_attempt)"
    )
    page.get_by_role("link", name="Continue").click()
    return resume(page)


@pytest.mark.parametrize(
    "step_away",
    [lambda page: press(page, "Pause"), lambda page: set_hidden(page, True)],
    ids=["pause", "hidden tab"],
)
def test_stepping_away_stops_the_clock_and_takes_the_board_out_of_the_page(
    site, visitor, step_away
):
    page = visitor(site)
    meadow = start_daily(page)
    meadow.light([(0, 0)])
    marks = meadow.marks
    step_away(page)
    assert not re.search(r"gridcell|camp [A-F]|class=\"seams", page.content())
    newest = "SELECT clock_state, elapsed_ms FROM attempts_attempt ORDER BY id DESC LIMIT 1"
    page.wait_for_timeout(1000)
    stopped, shown = site.sql(newest), seconds_shown(page)
    page.wait_for_timeout(2500)
    assert (site.sql(newest), seconds_shown(page)) == (stopped, shown)
    assert stopped[0][0] == "paused"
    set_hidden(page, False)
    assert resume(page).marks == marks


def test_one_clock_runs_through_clear_reload_a_second_tab_and_a_second_device(site, visitor):
    page = visitor(site)
    meadow = daily_already_played_for(100_000, site, page)
    meadow.tap(0, 0)
    press(page, "Clear")
    meadow.tap(1, 1)
    readings = [seconds_shown(page)]
    page.reload()
    resume(page)
    readings.append(seconds_shown(page))

    device = visitor(site, storage_state={"cookies": page.context.cookies()})
    for older, newer in [(page, tab := page.context.new_page()), (tab, device)]:
        newer.goto("/campfires/daily/easy/")
        expect(older.get_by_role("heading", name="Open elsewhere")).to_be_visible()
        expect(older.get_by_role("gridcell")).to_have_count(0)
        assert resume(newer).marks[1] == ".x...."
        readings.append(seconds_shown(newer))
    press(page, "Play here")
    assert MeadowPage(page).marks[1] == ".x...."
    assert max(readings) <= 200


def test_the_clock_reaching_zero_shows_the_miss(site, visitor):
    page = visitor(site)
    daily_already_played_for(298_000, site, page)
    expect(page.get_by_role("heading", name="Missed")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text("0:00")


def test_the_devices_clock_changes_nothing(site, visitor):
    honest = start_daily(visitor(site))
    page = visitor(site)
    page.clock.set_system_time(NOON + timedelta(days=3))
    meadow = start_daily(page)
    assert meadow.rows == honest.rows
    page.clock.set_system_time(NOON + timedelta(days=300))
    meadow.solve()
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    expect(page.get_by_text("This Daily has closed")).to_be_hidden()


def test_a_solve_begun_before_midnight_is_finished_after_it_through_a_reload(new_site, visitor):
    site = new_site(at=MIDNIGHT - timedelta(minutes=5)).start()
    page = visitor(site)
    meadow = start_daily(page)
    meadow.light(meadow.answer[:2])
    press(page, "Pause")
    site.set_time(MIDNIGHT + timedelta(minutes=1))
    page.reload()
    assert resume(page).rows == meadow.rows
    page.goto("/")
    page.get_by_role("link", name="Finish yesterday’s Campfires Easy").click()
    resume(page).solve()
    card = page.get_by_role("region", name="Result")
    expect(card).to_contain_text("14 Mar")
    expect(card.get_by_role("heading")).to_have_text("Solved")
    expect(card.locator("dt:text-is('Streak') + dd")).to_have_text("1")


def test_tabs_left_open_overnight_offer_the_new_daily_with_no_old_marks(new_site, visitor):
    site = new_site().start()
    begun = visitor(site)
    old = start_daily(begun)
    old.light([(0, 0)])
    hub, unstarted = visitor(site), visitor(site)
    hub.goto("/")
    unstarted.goto("/campfires/daily/easy/")
    for page in (begun, hub, unstarted):
        set_hidden(page, True)
    site.wait_for_day(MIDNIGHT.date())
    site.set_time(MIDNIGHT + timedelta(hours=8))
    hub.evaluate("Object.defineProperty(navigator, 'onLine', {value: false, configurable: true})")
    for page in (begun, hub, unstarted):
        set_hidden(page, False)

    expect(unstarted.get_by_role("heading", name="Saturday’s Easy")).to_be_visible()
    hub.wait_for_timeout(600)
    expect(hub.get_by_text("Friday 14 March")).to_be_visible()  # It waits for a network.
    hub.evaluate("delete navigator.onLine")
    expect(hub.get_by_text("Saturday 15 March")).to_be_visible()
    expect(begun.get_by_role("heading", name="Missed")).to_be_visible()
    begun.get_by_role("link", name="Play the new Daily").first.click()
    press(begun, "Start")
    new = MeadowPage(begun)
    assert new.rows != old.rows
    assert set("".join(new.marks)) == {"."}


def test_every_time_zone_gets_one_board_and_its_own_time_of_turnover(new_site, visitor):
    # Los Angeles moves its clocks at 10:00 UTC that day, between now and the turnover.
    site = new_site(at=datetime(2031, 3, 9, 6, tzinfo=UTC)).start()
    boards = []
    for zone, local_time in [("America/Los_Angeles", "17:00"), ("Pacific/Auckland", "13:00")]:
        page = visitor(site, timezone_id=zone, locale="en-GB")
        page.goto("/")
        expect(page.get_by_text(f"at {local_time} your time")).to_be_visible()
        expect(page.get_by_text("Sunday 9 March")).to_be_visible()
        boards.append(start_daily(page).rows)
    assert boards[0] == boards[1]
