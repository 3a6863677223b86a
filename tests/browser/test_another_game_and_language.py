"""One site, told by its settings alone to add Fireflies and to speak another language."""

import json
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press
from tests.support import pseudo_language
from tests.support.pseudo_language import english_in, pseudo
from tests.support.quick import QuickSite

pytestmark = pytest.mark.stack("embedded")


@pytest.fixture(scope="module")
def site(tmp_path_factory, chromium):
    site = QuickSite(
        tmp_path_factory.mktemp("site"),
        FIRESIDE_GAMES="tests.fireflies,campfires",
        FIRESIDE_LANGUAGE=pseudo_language.CODE,
    )
    pseudo_language.write_catalogues(
        site.folder / "locale", lambda *command: site.run(*command).check_returncode()
    )
    try:
        yield site.start()
    finally:
        site.stop(signal.SIGKILL)
    assert "Traceback" not in site.output, site.output


def jar(within, number):
    return within.get_by_role("button", name=pseudo(f"Jar {number + 1}"), exact=True)


def winning_taps(site, use):
    [[line]] = site.sql(
        f"""SELECT line FROM puzzles_puzzle WHERE game = 'fireflies' AND use = '{use}'
        AND id IN (SELECT puzzle_id FROM attempts_attempt)"""
    )
    return [int(move.split()[1]) for move in json.loads(line)]


def wake_them_all(site, page, use):
    board = page.locator("#board")
    expect(jar(board, 0)).to_be_visible()
    taps = winning_taps(site, use)
    for number in taps:
        if use == "daily":  # Any faster, and the result is held out of the ranks.
            page.wait_for_timeout(max(200, 1500 / len(taps)))
        jar(board, number).click()


def test_the_third_games_daily_is_solved_and_ranked(site, visitor):
    page = visitor(site, phone=True, locale=pseudo_language.CODE)  # Times follow the device.
    page.goto("/")
    assert english_in(page.content()) == []
    page.locator('a[href^="/fireflies/daily/"]').first.click()
    press(page, pseudo("Start"))
    wake_them_all(site, page, "daily")
    expect(page.get_by_role("region", name=pseudo("Result"))).to_contain_text(pseudo("Glow"))
    assert english_in(page.content()) == []
    assert site.sql("SELECT count(*) FROM leaderboards_score") == [(1,)]


def test_the_third_game_is_raced_and_watched(site, visitor):
    racer, watcher = visitor(site), visitor(site)
    racer.goto("/races/")
    racer.get_by_label(pseudo("Your name")).fill(pseudo("Ana"))
    racer.get_by_label(pseudo("Game and level")).select_option("fireflies/dusk")
    press(racer, pseudo("Create room"))
    racer.get_by_label(pseudo("Spectators see the boards during the race")).click()
    watcher.goto(racer.get_by_label(pseudo("Link to this room")).input_value())
    press(watcher, pseudo("Just watch"))
    expect(racer.get_by_role("listitem").filter(has_text=pseudo("Camper"))).to_be_visible()
    assert english_in(racer.content() + watcher.content()) == []
    press(racer, pseudo("Start race"))
    expect(watcher.locator(".jars button")).to_have_count(25)
    assert english_in(racer.content() + watcher.content()) == []
    wake_them_all(site, racer, "race")
    results = watcher.get_by_role("region", name=pseudo("Results"))
    expect(results.get_by_role("heading")).to_have_text(pseudo("Ana raced alone"))
    assert english_in(racer.content() + watcher.content()) == []


def test_a_meadow_and_its_hint_are_drawn_with_no_english(site, visitor):
    page = visitor(site)
    page.goto("/campfires/?level=easy&go")
    page.get_by_role("gridcell").first.click()
    page.get_by_role("button", name=pseudo("Hint")).click()
    expect(page.locator("[data-text]")).not_to_be_empty()
    assert english_in(page.content()) == []
