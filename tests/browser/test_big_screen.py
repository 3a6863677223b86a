import re
import signal
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from hub.races.actions.start import COUNTDOWN
from tests.browser.meadow import press
from tests.browser.quick_match import HeldClock
from tests.browser.test_races import confirm, create_room
from tests.support.caller import Caller
from tests.support.racing import Racer, light

pytestmark = pytest.mark.stack("embedded")

PROJECTOR = {"width": 1920, "height": 1080}
LEAST_PIXELS = {(1280, 720): 13, (1024, 768): 12, (1920, 1080): 22}
TURN = timedelta(seconds=15)
NAMES = [
    "Wolfgang Wawrzyniak",
    "山田 さくら",
    "فاطمة الزهراء",
    "Zoë",
    "Ярослава",
    "अनन्या शर्मा",
    "Li",
]

_MISFITS = """least => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["it scrolls"] : [];
    const stage = document.querySelector(".screen-stage");
    for (const part of document.querySelectorAll("#screen :is(li, li > *, p, h1, svg, button)")) {
        if (!part.checkVisibility() || part.closest(".sprites, [data-board]")) continue;
        const box = part.getBoundingClientRect();
        const outer = part.parentElement.closest("li, .screen-stage, #screen");
        const { left, top, right, bottom } = outer.getBoundingClientRect();
        const over = [left - box.left, top - box.top, box.right - right, box.bottom - bottom];
        if (Math.max(...over) > 1) faults.push(`${part.textContent} is clipped`);
        const size = parseFloat(getComputedStyle(part).fontSize);
        if (stage.contains(part) && size < least) faults.push(`${part.textContent} is ${size}px`);
    }
    return faults;
}"""


def rows(screen):
    return screen.locator("#roster li")


def shows(screen, scene, count):
    """The scene has that many rows, and on each size of screen all of it can be read."""
    expect(screen.locator("#screen")).to_have_attribute("data-scene", scene)
    expect(rows(screen)).to_have_count(count)
    for (width, height), least in LEAST_PIXELS.items():
        screen.set_viewport_size({"width": width, "height": height})
        screen.evaluate("new Promise(requestAnimationFrame)")
        assert screen.evaluate(_MISFITS, least) == [], (scene, width)


@pytest.mark.parametrize("count", [4, 40, 100])
def test_every_racer_can_be_read_in_every_scene_of_a_night(new_site, visitor, count):
    site = new_site().start()
    clock = HeldClock(site)
    screen = visitor(site, viewport=PROJECTOR, color_scheme="light" if count == 40 else "dark")
    link = create_room(screen, "Teacher")
    screen.goto(f"{link}plan/")
    screen.get_by_label("Time limit of round 1", exact=True).select_option("60")
    press(screen, "Plan it")
    screen.wait_for_url(link)
    screen.goto(f"{link}screen/")
    press(screen, "Host without racing")
    names = [f"{NAMES[n % len(NAMES)]} {n}" for n in range(count)]
    racers = [Racer(Caller(site.url), name, link.split("/")[-2]) for name in names]
    shows(screen, "lobby", count)
    assert screen.get_by_label("QR code").bounding_box()["height"] > 500
    ems = "row => row.offsetWidth / parseFloat(getComputedStyle(row).fontSize)"
    assert count == 100 or rows(screen).first.evaluate(ems) > 12.5  # A first name and a surname.

    press(screen, "Start round 1")
    shows(screen, "countdown", 0)
    expect(screen.locator("#big-count")).to_be_visible()
    clock.advance(COUNTDOWN)
    leaders = racers[::-1][:4]
    for place, racer in enumerate(leaders, 1):
        racer.enter()
        racer.sit_down()
        board = racer.board()
        clock.advance(timedelta(seconds=1))
        light(racer.table, board, 0, len(board) if place < 4 else 2)
    expect(rows(screen).nth(3)).to_contain_text(re.compile(rf"{names[-4]}2/\d"))
    expect(rows(screen).locator("bdi")).to_have_text([*names[::-1][:4], *names[:-4]])
    shows(screen, "racing", count)
    expect(screen.get_by_role("grid")).to_have_count(0)

    press(screen, "Finish in 30 s")
    confirm(screen, "Finish in 30 s")
    expect(screen.get_by_role("timer")).to_contain_text("Last call")
    clock.advance(timedelta(seconds=30))
    expect(screen.get_by_role("gridcell", name=re.compile("fire$")).first).to_be_visible()
    expect(screen.get_by_role("heading")).to_contain_text(names[-1])
    shows(screen, "winner", min(count, 10))

    clock.advance(TURN)
    screen.reload()
    shows(screen, "table", count)
    expect(screen.locator(".roster-place:not(:empty)")).to_have_text(["1", "2", "3"])
    press(screen, "End the night")
    confirm(screen, "End the night")
    shows(screen, "podium", min(count - 3, 10))
    expect(screen.locator("#podium bdi")).to_have_text(names[::-1][:3])
    for racer in leaders:
        racer.caller.close()


def test_it_comes_back_after_a_restart_and_says_when_the_room_has_closed(new_site, visitor):
    site = new_site().start()
    HeldClock(site)
    code = Racer(Caller(site.url), "Ana").code
    screen = visitor(site)
    screen.goto(f"/races/{code}/screen/")
    expect(rows(screen)).to_have_text(["Ana"])
    expect(screen.get_by_role("button", name="Start race")).to_be_hidden()
    site.stop(signal.SIGKILL)
    expect(screen.get_by_role("status")).to_have_text("Reconnecting…")
    site.start()
    Racer(Caller(site.url), "Ben", code)
    expect(rows(screen)).to_have_text(["Ana", "Ben"])
    expect(screen.get_by_role("status")).to_be_empty()
    site.sql("UPDATE races_room SET closed_at = CURRENT_TIMESTAMP, version = version + 1")
    expect(screen.get_by_role("heading", name="This room has closed.")).to_be_visible()
