"""How soon a newcomer plays, how much that costs, and how the board answers a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press
from tests.browser.test_races import create_room

pytestmark = [pytest.mark.stack("embedded"), pytest.mark.animated]

MOST_BYTES = 150_000
DELAY_SOCKETS = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        setTimeout(() => send.call(this, frame), 300);
    };"""
# An animation frame's callbacks run just before that frame is painted.
WATCH_NEXT_FRAME = """mark => {
    window.nextFrame = new Promise(resolve => addEventListener("click", () => {
        requestAnimationFrame(() => resolve({
            marks: document.querySelectorAll(mark).length,
            saving: document.getElementById("saving").textContent,
        }));
    }, { capture: true, once: true }));
}"""
PLACES = """parts => parts.map(part => JSON.stringify(part.getBoundingClientRect()))"""


def await_board(page):
    expect(page.get_by_role("gridcell").first).to_be_visible(timeout=120_000)


@pytest.mark.parametrize(
    ("daily", "free_square", "mark"),
    [
        ("Campfires Hard", "empty", "#board [data-mark=ash]"),
        ("Emberfall Trial", "grass", "#board [data-tile=fresh]"),
    ],
)
def test_two_taps_reach_a_board_that_marks_the_third_by_the_next_frame_and_holds_still(
    site, visitor, daily, free_square, mark
):
    page = visitor(site, phone=True)
    page.add_init_script(DELAY_SOCKETS)
    page.goto("/")
    page.get_by_role("link", name=f"Play {daily}").tap()
    expect(page.get_by_role("button", name="Start")).to_be_enabled()
    page.get_by_role("button", name="Start").tap()
    await_board(page)

    parts = page.locator("#board :is([role=grid], button:visible, input), #pause")
    places = parts.evaluate_all(PLACES)
    page.evaluate(WATCH_NEXT_FRAME, mark)
    expect(page.locator(mark)).to_have_count(0)
    page.locator(f"[role=gridcell][aria-label$={free_square}]").first.tap()
    assert page.evaluate("nextFrame") == {"marks": 1, "saving": "Not saved yet"}
    assert parts.evaluate_all(PLACES) == places
    expect(page.locator("#saving")).to_have_text("Saved")
    assert parts.evaluate_all(PLACES) == places


@pytest.mark.parametrize(
    "where",
    [
        "/campfires/daily/hard/",
        "/campfires/",
        "campfires/hard",
        "/emberfall/daily/",
        "/emberfall/",
        "emberfall/floor",
    ],
    ids=lambda where: where if where.startswith("/") else f"race on {where}",
)
def test_a_game_page_is_light_compressed_cached_and_all_from_this_site(site, visitor, where):
    page = visitor(site, phone=True)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    if where.startswith("/"):
        page.goto(where)
        press(page, "Start")
    else:
        create_room(page, "Ana", where)
        press(page, "Start race")
    await_board(page)

    total = 0
    for request in list(requests):
        sizes, headers = request.sizes(), request.response().headers
        total += max(0, sizes["responseBodySize"]) + sizes["responseHeadersSize"]
        assert request.url.startswith(f"{site.url}/")
        assert sizes["responseBodySize"] < 1000 or "content-encoding" in headers, request.url
        assert "/static/" not in request.url or "immutable" in headers["cache-control"], request.url
    print(f"{where}: {total / 1000:.0f} KB in {len(requests)} requests")
    assert 10_000 < total <= MOST_BYTES
