import json
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import MeadowPage, press, resume, seconds_shown, start_daily
from tests.support.factories import PASSWORD


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


@pytest.mark.animated
def test_a_visitor_solves_todays_medium_signs_up_and_is_on_the_leaderboard(new_site, visitor):
    page = visitor(new_site(at=None, FIRESIDE_POOL_DEPTH="1").start())
    sent = []
    page.on(
        "websocket", lambda socket: socket.on("framesent", lambda f: sent.append(json.loads(f)))
    )
    page.goto("/")
    page.get_by_role("link", name="Play Campfires Medium").click()
    press(page, "Start")
    meadow = MeadowPage(page)
    assert meadow.size == 8
    meadow.solve()

    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    assert len([frame for frame in sent if frame["type"] == "move"]) == 16
    expect(figure(page, "Hints")).to_have_text("0")
    expect(figure(page, "Streak")).to_have_text("1")
    time = figure(page, "Time").inner_text()

    page.get_by_role("link", name="Sign up to claim it").click()
    page.get_by_label("Username").fill("Robin")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    row = page.get_by_role("region", name="Campfires Medium").get_by_role("row", name="Robin")
    expect(row).to_contain_text(time)
    expect(row.get_by_role("cell").first).to_have_text("1")
    page.get_by_role("link", name="Fireside").click()
    expect(page.get_by_role("listitem").filter(has_text="Medium")).to_contain_text("Streak 1")


def test_a_reload_keeps_the_marks_and_their_undo_history(site, visitor):
    page = visitor(site)
    meadow = start_daily(page, "hard")
    meadow.drag((0, 0), (0, 3))
    meadow.light([(5, 5)])
    before = meadow.marks
    page.reload()
    meadow = resume(page)
    assert meadow.marks == before
    for _ in range(3):
        press(page, "Undo")
    assert set("".join(meadow.marks)) == {"."}


def test_every_acknowledged_move_outlives_a_killed_server(new_site, visitor):
    site = new_site().start()
    page = visitor(site)
    meadow = start_daily(page, "medium")
    meadow.light(meadow.answer[:4])
    meadow.wait_until_saved()
    marks, left = meadow.marks, seconds_shown(page)

    site.stop(signal.SIGKILL)
    expect(page.get_by_role("heading", name="Reconnecting")).to_be_visible()
    expect(page.get_by_role("gridcell")).to_have_count(0)
    page.evaluate("localStorage.clear()")  # The marks must come from the server.
    ((stored_ms,),) = site.sql("SELECT elapsed_ms FROM attempts_attempt")
    site.start()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert seconds_shown(page) == -(-(600_000 - stored_ms) // 1000) >= left - 1

    meadow = resume(page)
    assert meadow.marks == marks
    meadow.solve()
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()


def test_a_forged_finish_is_refused(site, visitor):
    page = visitor(site)
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(url) {
                super(url);
                if (url.pathname.includes("/play/")) window.stream = this;
                this.addEventListener("message", ({data}) => heard.push(JSON.parse(data)));
            }
        };
        window.heard = [];"""
    )
    meadow = start_daily(page)
    forgeries = [
        {"type": "finish", "elapsed_ms": 1},
        {"type": "snapshot", "outcome": "won"},
        {"type": "move", "n": 1, "move": "fire 0", "elapsed_ms": 1, "outcome": "won"},
        {"type": "move", "n": 1, "move": "solved"},
    ]
    # Read as the last refusal arrives, since the page takes the notice down again.
    notice = page.get_by_role("alert").evaluate(
        """(notice, forgeries) => new Promise(resolve => {
            stream.addEventListener("message", ({data}) => {
                if (JSON.parse(data).code === "illegal_move") resolve(notice.textContent);
            });
            forgeries.forEach(one => stream.send(JSON.stringify(one)));
            setTimeout(resolve, 20_000);
        })""",
        forgeries,
    )
    assert notice
    codes = page.evaluate("heard.filter(m => m.type === 'error').map(m => m.code)")
    assert codes == ["malformed", "malformed", "malformed", "illegal_move"]
    token = page.evaluate("stream.url").split("/")[-2]
    assert page.request.get(f"/results/{token}/").status == 404

    meadow.solve()
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
