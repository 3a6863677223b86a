"""An organiser runs a whole short season from the browser, with a race night on a big screen."""

from collections import defaultdict
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve
from hub.races.actions.start import COUNTDOWN
from tests.browser.meadow import press
from tests.browser.quick_match import HeldClock
from tests.browser.test_big_screen import PROJECTOR, TURN, rows
from tests.browser.test_races import confirm
from tests.browser.test_room_controls import sign_up
from tests.support.caller import Caller
from tests.support.clocks import NOON, TODAY
from tests.support.factories import PASSWORD
from tests.support.racing import Racer, light

pytestmark = pytest.mark.stack("embedded")

SECOND, DAY = timedelta(seconds=1), timedelta(days=1)
FRIDAY, SATURDAY, SUNDAY = DAYS = [TODAY + n * DAY for n in range(3)]
BEST_DAYS = 2
JOINED = {"Ann": FRIDAY, "Bob": FRIDAY, "Cat": FRIDAY, "Dee": SATURDAY}
SECONDS_A_FIRE = {
    FRIDAY: {"Dee": 1, "Ann": 2, "Bob": 3, "Cat": 3},  # Dee is fastest, but has yet to join.
    SATURDAY: {"Bob": 1, "Dee": 2, "Ann": 3},  # Cat misses it, and comes to the night.
    SUNDAY: {"Dee": 1, "Cat": 2, "Bob": 3, "Ann": 4},
}
ROUNDS = [["Cat", "Ann", "Bob", "Dee"], ["Dee", "Cat", "Ann"], ["Cat", "Dee", "Bob", "Ann"]]
"""Saturday night's finishers, in order. All four start each round."""


def places_by(points):
    return {name: 1 + sum(x > own for x in points.values()) for name, own in points.items()}


def nights_points(rounds):
    """docs/races.md: a place earns one point, and one for each rival who was not ahead."""
    points = dict.fromkeys(JOINED, 0)
    for finishers in rounds:
        for ahead, name in enumerate(finishers):
            points[name] += 1 + (len(JOINED) - 1 - ahead)
    return points


def seasons_points():
    """docs/organising.md: points for places among the members, and only the best days count."""
    contests = [
        (day, {name: -pace for name, pace in paces.items() if JOINED[name] <= day})
        for day, paces in SECONDS_A_FIRE.items()
    ]
    days = defaultdict(lambda: defaultdict(int))
    for day, results in [*contests, (SATURDAY, nights_points(ROUNDS))]:
        for name, place in places_by(results).items():
            days[name][day] += {1: 30, 2: 25, 3: 22, 4: 20}[place]
    return {name: sum(sorted(each.values())[-BEST_DAYS:]) for name, each in days.items()}


def table_of(points):
    return sorted((place, name, points[name]) for name, place in places_by(points).items())


def play_dailies(members, day, clock):
    """They start together, and each lights a fire every so many seconds."""
    paces = SECONDS_A_FIRE[day]
    games = {name: members[name].play_daily(day) for name in paces}
    (_, board), *_ = games.values()
    (answer,) = solve(Meadow.from_rows(board))
    for second in range(1, len(answer) * max(paces.values()) + 1):
        clock.advance(SECOND)
        for name, (table, _) in games.items():
            fires, is_thinking = divmod(second, paces[name])
            if not is_thinking and fires <= len(answer):
                light(table, board, fires - 1, fires)


def race_round(screen, racers, number, clock):
    press(screen, f"Start round {number}")
    expect(screen.get_by_text(f"Round {number} of 3")).to_be_visible()
    clock.advance(COUNTDOWN)
    finishers = ROUNDS[number - 1]
    for name in finishers:
        racer = racers[name]
        expect(screen.get_by_role("grid")).to_have_count(0)
        racer.find_table(number)
        racer.sit_down()
        board = racer.board()
        clock.advance(SECOND)
        light(racer.table, board, 0, len(board))
        expect(rows(screen).filter(has_text=name)).to_contain_text("0:0")
    if len(finishers) < len(racers):
        press(screen, "Finish in 30 s")
        confirm(screen, "Finish in 30 s")
        expect(screen.get_by_role("timer")).to_contain_text("Last call")
        clock.advance(30 * SECOND)
    expect(screen.get_by_role("heading")).to_contain_text(finishers[0])
    expect(screen.get_by_role("grid")).to_be_visible()
    clock.advance(TURN)
    screen.reload()


def hold_a_night(organiser, members, clock):
    organiser.get_by_role("link", name="Plan a race night").click()
    organiser.get_by_label("Rounds", exact=True).select_option("3")
    organiser.get_by_label("I will run it without racing").check()
    press(organiser, "Plan it")
    organiser.get_by_role("link", name="Join", exact=True).click()
    with organiser.expect_popup() as popup:
        organiser.get_by_role("link", name="Open the big screen").click()
    screen = popup.value
    organiser.go_back()
    code = screen.locator(".way-in .room-code").inner_text()
    racers = {name: Racer(caller, name, code) for name, caller in members.items()}
    for racer in racers.values():
        racer.enter()
    expect(rows(screen)).to_have_text(list(members))

    for number in (1, 2):
        race_round(screen, racers, number, clock)
        expect(screen.get_by_role("heading", name="The table")).to_be_visible()
        table = table_of(nights_points(ROUNDS[:number]))
        expect(rows(screen).locator("bdi")).to_have_text([name for _, name, _ in table])
        expect(rows(screen).locator(".roster-note")).to_have_text([str(x) for *_, x in table])
    race_round(screen, racers, 3, clock)
    podium = [f"{name}{place} {x} points" for place, name, x in table_of(nights_points(ROUNDS))]
    expect(screen.locator("#podium li")).to_have_text(podium[:3])
    screen.close()


def test_a_seasons_final_table_is_what_the_guides_rule_gives(new_site, visitor):
    site = new_site().start()
    site.wait_for_day(SUNDAY)
    clock = HeldClock(site)
    organiser = sign_up(visitor(site, viewport=PROJECTOR), "Olga")
    organiser.goto("/circles/")
    organiser.get_by_label("Name of the circle").fill("The office")
    press(organiser, "Make a circle")
    invitation = urlsplit(organiser.get_by_label("Link to join this circle").input_value()).path
    circle = organiser.url
    organiser.get_by_role("link", name="New season").click()
    organiser.get_by_label("Name of the season").fill("The long weekend")
    organiser.get_by_label("Last day").fill(SUNDAY.isoformat())
    organiser.get_by_label("Best days that count").fill(str(BEST_DAYS))
    press(organiser, "Make the season")
    expect(organiser.get_by_text("Nobody has any points yet.")).to_be_visible()
    season = organiser.url

    members = {name: Caller(site.url) for name in JOINED}
    for name, member in members.items():
        assert member.post("/accounts/signup/", username=name, password1=PASSWORD).status == 302
    for day in DAYS:
        for name, member in members.items():
            if JOINED[name] == day:
                assert member.post(invitation).status == 302
        play_dailies(members, day, clock)
        if day == SATURDAY:
            organiser.goto(circle)
            hold_a_night(organiser, members, clock)
        for member in members.values():
            member.close()
        organiser.goto(season)
        expect(organiser.locator(".champion")).to_have_count(0)
        clock.advance(DAY)

    assert site.now > NOON + 3 * DAY
    organiser.reload()
    shown = [
        (int(cells[0]), cells[1].strip(), int(cells[-1]))
        for row in organiser.locator("tbody tr").all()
        if (cells := row.locator("td, th").all_inner_texts())
    ]
    assert shown == table_of(seasons_points())
    winners = [name for place, name, _ in shown if place == 1]
    expect(organiser.locator(".champion bdi")).to_have_text(winners)
