import json

import pytest
from playwright.sync_api import expect

from emberfall.game import game
from hub.protocol import Options
from tests.browser.emberfall.field import start
from tests.browser.emberfall.store import stored_attempt, stored_puzzle
from tests.browser.meadow import TAP_MS, press
from tests.support.clocks import TODAY
from tests.support.factories import PASSWORD
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("embedded")

STOCKED = f"SELECT 1 FROM dailies_daily WHERE track = 'emberfall/trial' AND date = '{TODAY}'"


def test_a_visitor_clears_the_trial_signs_up_and_is_on_the_leaderboard(site, visitor, tmp_path):
    """The browser, the server, this process and a command must all agree on the run."""
    eventually(lambda: site.sql(STOCKED), seconds=120)
    page = visitor(site, reduced_motion="reduce")
    field = start(page, "/emberfall/daily/")
    spec, line = stored_puzzle(site)
    press(page, "End run")
    expect(page.get_by_text("This Daily will not be won, which ends a streak.")).to_be_visible()
    press(page, "Play on")
    run = game.start(spec, Options())
    for move in line:
        page.wait_for_timeout(TAP_MS)  # Any faster, and the result is held out of the ranks.
        field.play(move)
        run = game.apply(run, move).state
        if move.startswith(("blaze", "next")):
            assert field.rows == game.glimpse(run)["rows"]
            expect(field.score).to_have_text(f"{run.score:,}")
        if run.floor.bonus:
            summary = field.panel(f"Floor {run.floor.number} cleared")
            expect(summary).to_contain_text("Level with par")

    expect(field.panel("Result")).to_contain_text(f"{run.score:,}")
    expect(field.button("Walk through it")).to_have_count(0)
    games = tmp_path / "trial.jsonl"
    games.write_text("\n".join(map(json.dumps, spec["floors"])))
    replays = map(json.loads, site.run("emberfall", "replay", games).stdout.splitlines())
    replayed = sum(replay["states"][-1]["score"] for replay in replays)
    assert stored_attempt(site, "score") == replayed == run.score

    page.get_by_role("link", name="Sign up to claim it").click()
    page.get_by_label("Username").fill("Kestrel")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    row = page.get_by_role("region", name="Emberfall Trial").get_by_role("row", name="Kestrel")
    expect(row).to_contain_text(f"{run.score:,}")
