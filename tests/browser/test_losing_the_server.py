import pytest
from playwright.sync_api import expect

from tests.browser.meadow import resume, start_daily
from tests.browser.network import Tunnel

NEWEST = "(SELECT max(id) FROM attempts_attempt)"


@pytest.mark.parametrize("lost", ["loses_requests", "loses_replies"])
def test_a_solve_is_not_saved_until_confirmed_is_retried_across_a_reload_and_counts_once(
    site, visitor, lost
):
    page = visitor(site)
    tunnel = Tunnel(page)
    meadow = start_daily(page)
    meadow.light(meadow.answer[:-1])
    meadow.wait_until_saved()
    setattr(tunnel, lost, True)
    meadow.solve()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    expect(page.get_by_role("heading", name="Solved")).to_be_hidden()

    page.goto("about:blank")
    setattr(tunnel, lost, False)
    page.goto("/campfires/daily/easy/")
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    assert site.sql(f"SELECT log_length FROM attempts_attempt WHERE id = {NEWEST}") == [(12,)]
    assert site.sql(f"SELECT count(*) FROM leaderboards_score WHERE attempt_id = {NEWEST}") == [
        (1,)
    ]


def test_a_tunnel_covers_the_board_and_the_queued_moves_arrive_after_it(site, visitor):
    page = visitor(site)
    tunnel = Tunnel(page)
    meadow = start_daily(page, "hard")
    tunnel.loses_requests = True
    meadow.drag((0, 0), (0, 4))
    expect(page.get_by_role("gridcell")).to_have_count(0)
    tunnel.loses_requests = False
    meadow.wait_until_saved()
    assert resume(page).marks[0] == "xxxxx....."


def test_moves_queued_in_one_place_are_dropped_once_play_has_gone_on_in_another(site, visitor):
    page = visitor(site)
    tunnel = Tunnel(page)
    meadow = start_daily(page, "hard")
    tunnel.loses_requests = True
    meadow.tap(0, 0)
    meadow.tap(0, 1)
    page.goto("/")
    tunnel.loses_requests = False

    device = visitor(site, storage_state={"cookies": page.context.cookies()})
    device.goto("/campfires/daily/hard/")
    elsewhere = resume(device)
    elsewhere.tap(0, 9)
    elsewhere.wait_until_saved()
    page.goto("/campfires/daily/hard/")
    assert resume(page).marks[0] == ".........x"
