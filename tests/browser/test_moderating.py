import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.meadow import press, start_daily
from tests.support.clocks import TODAY
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.stack("embedded")

# Sends the whole answer at once, which no hand could.
SCRIPTED_SOLVE = """async ({ url, moves }) => {
    const token = /csrftoken=([^;]+)/.exec(document.cookie)[1];
    const response = await fetch(url, { method: "POST", headers: { "X-CSRFToken": token } });
    const socket = new WebSocket(`ws://${location.host}${(await response.json()).socket}`);
    await new Promise(resolve => socket.onmessage = resolve);
    socket.send(JSON.stringify({ type: "resume" }));
    moves.forEach((move, at) => socket.send(JSON.stringify({ type: "move", n: at + 1, move })));
    await new Promise(resolve => socket.onclose = resolve);
}"""


def test_a_moderator_removes_a_flagged_result_and_bans_its_player(site, visitor, monkeypatch):
    monkeypatch.setitem(site.env, "DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    made = site.run("createsuperuser", "--noinput", "--username=warden", "--email=w@example.org")
    assert made.returncode == 0, made.stderr
    cheat = visitor(site)
    cheat.goto("/accounts/signup/")
    cheat.get_by_label("Username").fill("speedy")
    cheat.get_by_label("Password").fill(PASSWORD)
    press(cheat, "Sign up")
    cheat.wait_for_url("/")
    [(line,)] = site.sql(
        "SELECT line FROM puzzles_puzzle JOIN dailies_daily ON puzzle_id = puzzles_puzzle.id"
        f" WHERE track = 'campfires/easy' AND date = '{TODAY}'"
    )
    start = f"/campfires/daily/easy/{TODAY}/start/"
    cheat.evaluate(SCRIPTED_SOLVE, {"url": start, "moves": json.loads(line)})

    desk = visitor(site)
    desk.goto("/admin/")
    desk.get_by_label("Username").fill("warden")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Sign in")
    desk.get_by_role("heading", name="Results").click()
    assert_accessible(desk)
    desk.get_by_role("link", name="speedy").click()
    expect(desk.get_by_text("Faster than a person could tap.")).to_be_visible()
    press(desk, "Watch, and play unranked")
    press(desk, "Play")
    expect(desk.get_by_text("Move 6 of 6")).to_be_visible()
    assert_accessible(desk)
    result = desk.url
    desk.get_by_label("Reason").fill("A script")
    press(desk, "Remove result")
    expect(desk.get_by_text("Removed speedy’s Campfires Easy")).to_be_visible()

    cheat.goto("/campfires/daily/easy/")
    expect(cheat.get_by_text("A moderator has removed this result")).to_be_visible()
    start_daily(cheat, "medium")
    desk.goto(result)
    desk.get_by_role("link", name="More about this player").click()
    desk.get_by_role("link", name="Ban", exact=True).click()
    desk.get_by_label("Reason").fill("Did it again")
    press(desk, "Ban")
    expect(cheat.get_by_text("A moderator has banned you from this site.")).to_be_visible()
    expect(desk.get_by_text("Did it again")).to_be_visible()

    desk.set_viewport_size({"width": 360, "height": 640})
    desk.goto("/admin/players/")
    desk.get_by_role("searchbox").fill("speedy")
    press(desk, "Search")
    desk.wait_for_url("**/?q=speedy")
    desk.get_by_label("Tick speedy").check()
    expect(desk.get_by_text("1 of 1 selected")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("combobox").select_option(label="Lift the ban")
    press(desk, "Go")
    desk.get_by_label("Reason").fill("Said sorry")
    desk.reload()  # An action's page is an address of its own, so this sends nothing.
    desk.get_by_label("Reason").fill("Said sorry")
    press(desk, "Lift the ban")
    expect(desk.get_by_text("speedy may play again.")).to_be_visible()
    expect(desk.get_by_role("searchbox")).to_have_value("speedy")
    desk.goto("/admin/history/?q=sorry")
    assert_accessible(desk)
    desk.get_by_role("link", name="speedy").click()
    expect(desk.get_by_role("heading", name="speedy")).to_be_visible()
