"""What the play screen says of time away and of deadlines is what the server will do."""

import re
import signal
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from hub.template_filters import with_away
from tests.browser.meadow import press, resume, seconds_shown, start_daily
from tests.browser.network import Tunnel
from tests.support.clocks import NOON

pytestmark = pytest.mark.stack("embedded")
CLOSING = NOON + timedelta(hours=13)


def test_the_cover_gives_the_terms_of_the_attempt_that_start_would_begin(site, visitor):
    page = visitor(site)
    page.goto("/campfires/daily/easy/")
    cover = page.locator("#cover")
    expect(cover).to_contain_text("time away counts towards your rank")
    page.get_by_label("Relaxed").check()
    expect(cover).to_contain_text("no limit and no rank")
    expect(cover).not_to_contain_text("on the clock")
    expect(page.get_by_role("timer")).to_have_text("0:00")
    page.get_by_label("Relaxed").uncheck()
    expect(cover).to_contain_text("5:00 on the clock")
    expect(page.get_by_role("timer")).to_have_text("5:00")


def test_a_silent_drop_leaves_the_clock_where_the_server_has_it(site, visitor):
    page = visitor(site)
    tunnel = Tunnel(page)
    meadow = start_daily(page)
    tunnel.loses_requests = True
    meadow.tap(0, 0)
    expect(page.get_by_role("heading", name="Reconnecting…")).to_be_visible()
    tunnel.loses_requests = False
    meadow.wait_until_saved()
    expect(page.get_by_text("Time away counts towards your rank.")).to_be_visible()
    ((elapsed_ms,),) = site.sql("SELECT elapsed_ms FROM attempts_attempt ORDER BY id DESC LIMIT 1")
    assert seconds_shown(page) == 300 - elapsed_ms // 1000


def test_a_pause_is_time_away_a_crash_is_not_and_the_closing_shows_once_it_comes_first(
    new_site, visitor
):
    site = new_site().start()
    site.set_time(NOON, hold=True)
    page = visitor(site)
    start_daily(page)
    press(page, "Pause")
    expect(page.get_by_text("Time away counts towards your rank.")).to_be_visible()
    site.set_time(NOON + timedelta(seconds=30), hold=True)
    page.reload()
    expect(page.locator("#cover-away")).to_have_text(re.compile(r"0:00 \+ 0:[345]\d away"))
    resume(page)
    expect(page.locator("#clock-note")).to_have_text("+ 0:30 away")

    requests = []
    page.on("websocket", lambda socket: "/play/" in socket.url and requests.append("socket"))
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/ready/")):
        site.stop(signal.SIGKILL)
    site.set_time(NOON + timedelta(minutes=10), hold=True)
    site.start()
    expect(page.get_by_text("so it is not time away")).to_be_visible()
    assert len(requests) == 2  # One that failed, and one once the server answered.
    meadow = resume(page)
    expect(page.locator("#clock-note")).to_have_text("+ 0:30 away")
    meadow.solve()
    expect(page.get_by_role("region", name="Result")).to_contain_text("0:00 + 0:30 away")

    start_daily(page, "hard")
    press(page, "Pause")
    site.set_time(CLOSING - timedelta(seconds=25), hold=True)
    page.goto(f"/campfires/daily/hard/{NOON.date()}/")
    expect(page.locator("#clock-note")).to_have_text("until it closes")
    assert seconds_shown(page) <= 25
    resume(page)
    assert seconds_shown(page) <= 25


def test_the_client_writes_time_away_as_the_server_does(site, visitor):
    page = visitor(site)
    page.goto("/")
    times = [(78_350, away_ms) for away_ms in (0, 99, 100, 300, 700, 29_200, 3_600_000)]
    written = page.evaluate(
        """async times => {
            const { timeWithAway } = await import("/static/hub/js/format.js");
            return times.map(each => timeWithAway(...each));
        }""",
        times,
    )
    assert written == [with_away(*each) for each in times]
    assert written[1:3] == ["1:18.3", "1:18.3 + 0:00.1 away"]
