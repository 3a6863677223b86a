import signal
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press, resume, start_daily
from tests.support.clocks import NOON
from tests.support.disks import SmallDisk

pytestmark = pytest.mark.stack("embedded")


def test_a_full_disk_says_not_saved_yet_and_costs_neither_a_move_nor_the_daily(new_site, visitor):
    site = new_site()
    site.expects_errors = True
    with SmallDisk(site) as disk:
        page, newcomer = visitor(site.start()), visitor(site)
        meadow = start_daily(page)
        newcomer.goto("/races/")
        with disk.full():
            meadow.tap(*meadow.answer[0])
            expect(page.get_by_text("The server could not save")).to_be_visible()
            expect(page.locator("#saving")).to_have_text("Not saved yet")
            expect(page.get_by_role("gridcell")).to_have_count(0)
            press(newcomer, "Create room")
            expect(newcomer.get_by_role("heading", name="We are tending the fire")).to_be_visible()
            expect(page.locator("#saving")).to_have_text("Not saved yet")
            assert site.sql("SELECT log_length FROM attempts_attempt") == [(0,)]
        site.set_time(NOON + timedelta(minutes=10))  # Twice the limit.
        meadow.wait_until_saved()
        meadow = resume(page)
        assert "".join(meadow.marks).count("x") == 1
        meadow.solve()
        expect(page.get_by_role("heading", name="Solved")).to_be_visible()
        site.stop(signal.SIGKILL)
        assert site.sql("PRAGMA integrity_check") == [("ok",)]
        assert site.sql("SELECT outcome, log_length FROM attempts_attempt") == [("won", 12)]
