"""A room's and a circle's buttons, pressed in a hurry or after the session has ended."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.meadow import press, seconds_shown, set_hidden
from tests.browser.test_races import confirm, create_room, enter, lane, own_meadow
from tests.support.factories import PASSWORD
from tests.support.taps import Finger
from tests.support.waiting import eventually

pytestmark = pytest.mark.stack("embedded")

# The page's timers are held, so that the second tap is a double tap's however slow the machine is.
HOLD_TIMERS = """() => {
  const [real, held] = [setTimeout, []];
  window.setTimeout = (...timer) => -held.push(timer);
  window.releaseTimers = () => {
    window.setTimeout = real;
    for (const timer of held) real(...timer);
  };
}"""


def double_tap(page, name, effect):
    """Taps again once the first tap has had its `effect`, whatever is then under the finger."""
    finger = Finger(page)
    spot = finger.aim(page.get_by_role("button", name=name, exact=True))
    page.evaluate(HOLD_TIMERS)
    finger.tap(spot)
    expect(effect).to_be_visible()
    finger.tap_again(spot)
    page.evaluate("releaseTimers()")


def requests_of(page):
    """The room's requests that the page goes on to send."""
    sent = []

    def note(frame):
        sent.extend(re.findall(r'"type":"(?!heartbeat)(\w+)"', frame))

    page.on("websocket", lambda socket: "/rooms/" in socket.url and socket.on("framesent", note))
    return sent


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    page.wait_for_url(lambda url: "signup" not in url)
    return page


def sign_in(page, name):
    page.locator("[name=login]").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def sign_out_in_another_tab(page):
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main").get_by_role("button", name="Sign out").click()
    other.wait_for_url(lambda url: "logout" not in url)
    other.close()


DROP_TICKETS = """() => {
  const { parse } = JSON;
  JSON.parse = (text) => (parse(text)?.type === "ticket" ? {} : parse(text));
}"""


def test_each_control_acts_once_and_those_that_lose_something_ask(site, visitor):
    ana, ben, cat = visitor(site, phone=True), visitor(site, phone=True), visitor(site, phone=True)
    anas, bens = requests_of(ana), requests_of(ben)
    link = create_room(ana, "Ana")
    ben.goto("/races/")
    ben.get_by_label("Room code").click()
    ben.keyboard.insert_text(f"Come and race! {link}")
    press(ben, "Go")
    expect(ben.get_by_role("heading", name="Come and race")).to_be_visible()
    enter(ben, ben.url, "Ben")
    enter(cat, link, "Cat")

    double_tap(ben, "I’m ready", ben.get_by_role("button", name="I’m not ready"))
    expect(ana.get_by_text("1 of 2 ready")).to_be_visible()
    question = ana.get_by_role("alertdialog")
    double_tap(ana, "Remove Cat", question)
    press(cat, "I’m ready")  # The list is drawn again behind the question.
    expect(ana.get_by_text("2 of 2 ready")).to_be_visible()
    assert "Cat cannot come back" in confirm(ana, "Remove Cat")
    expect(cat.get_by_text("The host has removed you")).to_be_visible()

    # He is left with the lobby if no ticket comes, by the socket or by a page.
    ben.route("**/table/", lambda route: route.abort())
    ben.evaluate(DROP_TICKETS)
    double_tap(ana, "Start race", ana.locator("#race"))
    expect(ben.locator("#go")).to_be_disabled()
    double_tap(ben, "Leave", ben.get_by_role("alertdialog"))
    assert "no place in this race" in confirm(ben, "Leave")
    expect(lane(ana, "Ben")).to_contain_text("left")
    double_tap(ana, "Give up", question)
    assert "no place in this race" in confirm(ana, "Give up")
    results = ana.get_by_role("region", name="Results")
    expect(results.get_by_role("row")).to_contain_text(["Racer", "Gave up", "Left the room"])
    assert (anas, bens) == (["remove", "start", "give_up"], ["ready", "leave"])


def test_a_daily_race_is_agreed_to_in_so_many_words_and_its_clock_runs_through_a_pause(
    site, visitor
):
    ana, ben = visitor(site, phone=True), visitor(site, phone=True)
    link = create_room(ana, "Ana")
    enter(ben, link, "Ben")
    code = link.split("/")[-2]
    press(ana, "Start race")
    for page in (ana, ben):
        press(page, "Give up")
        confirm(page, "Give up")
    expect(ben.locator("#go")).to_have_text("Rematch")
    ana.get_by_label("Race on today’s Daily").click()
    expect(ben.locator(".guest-notice a")).to_have_attribute("href", re.compile(f"next=.*{code}"))
    press(ben, "I’m ready to use my Daily attempt")
    expect(ana.get_by_text("1 of 1 ready")).to_be_visible()
    press(ana, "Start, and use my Daily attempt")
    own_meadow(ben)
    press(ben, "Pause")
    expect(ben.locator("#cover")).to_contain_text("the race’s clock runs on")
    paused_at = seconds_shown(ben)
    ben.wait_for_function(
        """seconds => {
          const [minutes, rest] = document.getElementById("clock").textContent.split(":");
          return 60 * minutes + Number(rest) < seconds - 1;
        }""",
        arg=paused_at,
    )

    own_meadow(ana).solve()
    ben.close()
    bens_seat = f"name = 'Ben' AND room_id = (SELECT id FROM races_room WHERE code = '{code}')"
    stop_waiting = ana.get_by_role("button", name="Stop waiting")

    def has_been_gone_a_minute():
        site.sql(
            f"UPDATE races_seat SET seen_at = datetime(seen_at, '-61 seconds') WHERE {bens_seat}"
        )
        return stop_waiting.is_visible()

    expect(stop_waiting).to_be_hidden()
    eventually(has_been_gone_a_minute, seconds=30)
    stop_waiting.click()
    expect(ana.get_by_role("row", name="Ben Disconnected")).to_be_visible()


def test_a_room_that_must_queue_for_a_board_says_so_over_a_reload_and_then_starts(site, visitor):
    ana = visitor(site, phone=True)
    create_room(ana, "Ana", "campfires/hard")
    others = ", ".join(
        f"('campfires', 'hard', 'race', 'other.{n}', true, '2100-01-01')" for n in range(399)
    )
    columns = "game, level, use, holder, is_waiting, expires_at"
    site.sql(f"INSERT INTO puzzles_reservation ({columns}) VALUES {others}")
    place = ana.get_by_text("This room is number 400 in the queue.")
    try:
        press(ana, "Start race")
        expect(place).to_be_visible()
        ana.reload()
        expect(place).to_be_visible()
        expect(ana.get_by_role("button", name="Start race")).to_be_disabled()
    finally:
        site.sql("DELETE FROM puzzles_reservation WHERE holder LIKE 'other.%'")
    expect(ana.get_by_text("at the same moment")).to_be_visible()


def test_a_host_whose_session_ends_signs_in_and_is_back_in_the_room(site, visitor):
    page = sign_up(visitor(site, phone=True), "Hosting_Hattie")
    link = create_room(page, "Hattie")
    press(page, "Start race")
    expect(page.locator("#race")).to_be_visible()
    sign_out_in_another_tab(page)
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()
    expect(page.get_by_role("button", name="Give up")).to_be_hidden()
    page.locator("#signed-out").get_by_role("link", name="Sign in").click()
    sign_in(page, "Hosting_Hattie")
    own_meadow(page)
    assert page.url == link


def test_a_guest_who_signs_up_in_another_tab_finds_the_room_as_they_left_it(site, visitor):
    page = visitor(site)
    create_room(page, "Gus")
    expect(page.get_by_role("button", name="Start race")).to_be_visible()
    other = page.context.new_page()
    with page.expect_event("load"):
        sign_up(other, "Guest_Gus")
        with suppress(Error):  # It may be on its way back already.
            set_hidden(page, False)
    expect(page.get_by_role("button", name="Start race")).to_be_visible()


def test_a_circles_button_asks_first_and_survives_the_end_of_the_session(site, visitor):
    page = sign_up(visitor(site, phone=True), "Circling_Cy")
    page.goto("/circles/")
    page.get_by_label("Name of the circle").fill("Night shift")
    press(page, "Make a circle")
    page.get_by_role("link", name="Weeks").click()
    page.wait_for_url("**/?week=1")
    circle = page.url
    sign_out_in_another_tab(page)
    press(page, "Open a race room")
    expect(page.get_by_text("You are signed out, so that was not done")).to_be_visible()
    sign_in(page, "Circling_Cy")
    page.wait_for_url(circle)
    press(page, "Leave")
    assert "for good" in confirm(page, "Leave")
    expect(page.get_by_role("heading", name="Circles")).to_be_visible()
    expect(page.get_by_role("link", name="Night shift")).to_have_count(0)
