"""The second tap of a double tap does nothing, except where every tap is meant to count.

tests/guards/test_double_taps.py does the same to every form.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.campfires.pages import coach, start_free
from tests.browser.emberfall.field import FieldPage
from tests.browser.emberfall.store import climb_from
from tests.browser.emberfall.test_pages import LESSON
from tests.browser.meadow import MeadowPage, press, wait_out_double_tap
from tests.support.factories import PASSWORD
from tests.support.taps import STALLED_MS, Finger, Network
from tests.support.waiting import eventually

pytestmark = [pytest.mark.stack("embedded"), pytest.mark.animated]
by_touch_and_mouse = pytest.mark.parametrize("phone", [True, False], ids=["touch", "mouse"])
ROOM = re.compile(r"/races/[A-Z0-9]+/$")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_again_once_replaced(page, phone, control, replacement):
    """The page's clock is held, so however slow the machine is, the two taps are one double."""
    finger = Finger(page, phone)
    wait_out_double_tap(page)
    point = finger.aim(control)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    finger.tap(point)
    expect(replacement).to_be_visible()
    finger.tap_again(point)
    page.clock.resume()
    wait_out_double_tap(page)
    return point


@by_touch_and_mouse
def test_start_and_resume_do_not_mark_the_board(site, visitor, phone):
    page = visitor(site, phone=phone)
    page.clock.install()
    page.goto("/campfires/daily/easy/")
    tap_again_once_replaced(page, phone, button(page, "Start"), page.get_by_role("grid"))
    assert set("".join(MeadowPage(page).marks)) == {"."}
    press(page, "Pause")
    point = tap_again_once_replaced(page, phone, button(page, "Resume"), page.get_by_role("grid"))
    assert set("".join(MeadowPage(page).marks)) == {"."}

    Finger(page, phone).tap(point)  # The board did lie under it.
    expect(page.get_by_role("gridcell", name=re.compile(", ash"))).to_have_count(1)


@by_touch_and_mouse
def test_next_floor_and_the_lessons_next_light_nothing(site, visitor, phone):
    page = visitor(site, phone=phone, reduced_motion="reduce")
    page.clock.install()
    flames = page.get_by_role("gridcell", name=re.compile("fresh flame"))
    page.goto("/emberfall/lesson/")
    first, second, *_ = LESSON
    FieldPage(page, phone).play(*LESSON[first])
    tap_again_once_replaced(
        page, phone, button(page, "Next"), page.get_by_role("heading", name=second)
    )
    expect(button(page, "Undo")).to_be_disabled()

    field = climb_from(site, page, ".S", by_touch=phone)
    field.play("light 0 0", "blaze")
    floor_two = field.announcer.filter(has_text="Floor 2.")
    tap_again_once_replaced(page, phone, button(page, "Next floor"), floor_two)
    expect(flames).to_have_count(0)


@by_touch_and_mouse
def test_both_taps_count_on_a_square_on_undo_and_on_a_stepper(site, visitor, phone):
    page = visitor(site, phone=phone)
    meadow, finger = start_free(page), Finger(page, phone)
    finger.double_tap(finger.aim(meadow.square(0, 0)))
    expect(meadow.square(0, 0)).to_have_accessible_name(re.compile(", fire"))
    finger.double_tap(finger.aim(button(page, "Undo")))
    expect(meadow.square(0, 0)).to_have_accessible_name(re.compile(", empty"))

    meadow.solve()
    press(page, "Walk through it")
    finger.double_tap(finger.aim(button(page, "Next")))
    expect(coach(page)).to_contain_text("3 of ")


@by_touch_and_mouse
def test_the_second_tap_lands_neither_on_the_next_page_nor_on_a_switch(site, visitor, phone):
    page, loads = visitor(site, phone=phone), []
    page.clock.install()
    page.goto("/accounts/login/")
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    home = page.get_by_role("link", name="Fireside", exact=True)  # On every page, in one place.
    tap_again_once_replaced(page, phone, home, page.get_by_role("heading", name="Campfires").first)
    assert len(loads) == 1

    start_free(page)
    switch = page.locator(".switch input:visible").first
    was_on = switch.is_checked()
    tap_again_once_replaced(page, phone, switch, switch)
    expect(switch).to_be_checked(checked=not was_on)


def press_again_once_replaced(page, key, control, replacement):
    """Presses twice within a double tap's time, and holds the second press beyond it."""
    expect(control).to_be_enabled()
    control.focus()
    now = page.evaluate("Date.now()") / 1000 + 1
    page.clock.set_fixed_time(now)
    page.keyboard.press(key)
    expect(replacement).to_be_visible()
    page.keyboard.down(key)
    page.clock.set_fixed_time(now + 1)
    page.keyboard.down(key)
    page.keyboard.up(key)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_pressed_twice_on_start_or_resume_does_not_mark_the_board(site, visitor, key):
    page = visitor(site)
    page.goto("/campfires/daily/easy/")
    press_again_once_replaced(page, key, button(page, "Start"), page.get_by_role("grid"))
    assert set("".join(MeadowPage(page).marks)) == {"."}
    press_again_once_replaced(page, key, button(page, "Pause"), button(page, "Resume"))
    press_again_once_replaced(page, key, button(page, "Resume"), page.get_by_role("grid"))
    meadow = MeadowPage(page)
    assert set("".join(meadow.marks)) == {"."}

    for _ in range(2):  # With the clock standing still, every press counts on a square and on Undo.
        page.keyboard.press(key)
    assert meadow.marks[0][0] == "F"
    for _ in range(2):
        button(page, "Undo").press(key)
    assert meadow.marks[0][0] == "."


def test_a_key_pressed_twice_on_next_floor_or_the_lessons_next_lights_nothing(site, visitor):
    page = visitor(site, reduced_motion="reduce")
    page.goto("/emberfall/lesson/")
    first, second, *_ = LESSON
    FieldPage(page).play(*LESSON[first])
    heading = page.get_by_role("heading", name=second)
    press_again_once_replaced(page, "Enter", button(page, "Next"), heading)
    expect(button(page, "Undo")).to_be_disabled()
    expect(page.locator("#announcer")).not_to_contain_text("torch lights only")

    field = climb_from(site, page, ".S")
    field.play("light 0 0", "blaze")
    floor_two = field.announcer.filter(has_text="Floor 2.")
    press_again_once_replaced(page, "Space", button(page, "Next floor"), floor_two)
    expect(floor_two).to_be_visible()  # Neither a torch nor a refusal has been announced since.


def fill_in_a_room(page):
    page.goto("/races/")
    page.get_by_label("Your name").fill("Bo")


def test_a_form_in_flight_is_not_sent_again_until_it_is_stopped(site, visitor):
    page = visitor(site)
    page.clock.install()
    fill_in_a_room(page)
    network, create = Network(page), button(page, "Create room")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    network.set_latency(STALLED_MS)
    with page.expect_request("**/races/new/"):
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    network.devtools.send("Page.stopLoading")
    expect(create).not_to_have_attribute("aria-busy", "true")
    network.set_latency(0)
    page.keyboard.press("Enter")
    page.wait_for_url(ROOM)
    first, second = (each.post_data for each in network.posts if each.url.endswith("/new/"))
    assert first == second  # So the server knows it for a repeat.


def test_a_form_works_again_after_a_lost_network_and_acts_again_after_going_back(site, visitor):
    page, rooms = visitor(site), set()
    fill_in_a_room(page)
    page.route("**/races/new/", lambda route: route.abort(), times=1)
    press(page, "Create room")
    page.wait_for_url("chrome-error://**")
    for _ in range(2):
        page.go_back()
        page.get_by_label("Your name").fill("Bo")
        press(page, "Create room")
        page.wait_for_url(ROOM)
        rooms.add(page.url)
    assert len(rooms) == 2


def test_without_scripts_a_sign_up_whose_answer_was_abandoned_still_signs_in(site, visitor):
    page = visitor(site, java_script_enabled=False)
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("twice-over")
    page.get_by_label("Password").fill(PASSWORD)
    finger, network = Finger(page, by_touch=False), Network(page)
    point = finger.aim(page.locator("form .button.primary"))
    network.set_latency(STALLED_MS)
    finger.tap(point)
    eventually(lambda: site.sql("SELECT 1 FROM accounts_player WHERE username = 'twice-over'"))
    with page.expect_event("requestfailed"):
        finger.tap_again(point)
    network.set_latency(0)
    expect(page.get_by_role("status")).to_contain_text("twice-over")
    assert len(network.posts) == 2
    page.goto("/accounts/")
    expect(page.get_by_label("Username")).to_have_value("twice-over")


def test_a_page_restored_from_the_back_forward_cache_is_a_new_visit(site, visitor):
    """Playwright turns that cache off, so this tells the page what the browser would."""
    page = visitor(site)
    fill_in_a_room(page)
    visit = "new FormData(document.querySelector('form[method=post]')).get('page_visit')"
    first = page.evaluate(visit)
    assert first == page.evaluate(visit)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert page.evaluate(visit) != first
