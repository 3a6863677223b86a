"""Fireflies gets every part of the hub from its folder, and can be taken away again."""

import pytest
from django.core.management import call_command

from hub import clock, lifecycle
from hub.accounts.guests import create_guest
from hub.attempts.actions import end_closed_attempts
from hub.dailies.actions import begin
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from hub.races.actions import requests, seats
from hub.races.actions.seats import close_idle
from hub.races.actions.start import COUNTDOWN
from hub.races.messages import Start
from tests.support.clocks import TODAY
from tests.support.editing import TOMORROW, make_editor, page_of
from tests.support.factories import (
    browser_of,
    make_account,
    make_daily,
    make_puzzle,
    play_through,
    solve,
)
from tests.support.playing import quick_race

DUSK = "fireflies/dusk"

pytestmark = pytest.mark.stack("embedded")


@pytest.fixture
def daily(db):
    return make_daily(track=DUSK)


@pytest.fixture
def guest(db):
    return create_guest()


@pytest.fixture
def room(ada, guest, time):
    """Ada has finished a race in it, and the guest has not."""
    puzzle = make_puzzle("fireflies", "dusk", Use.RACE, in_stock=True)
    room = seats.create_room(ada, "Ada", DUSK, time.now)
    seats.join(room.pk, guest, "Bo", time.now)
    requests.perform(room.pk, room.seats.first().pk, Start(1), time.now)
    time.now += COUNTDOWN
    play_through(ada.attempts.get(puzzle=puzzle), puzzle.line)
    return room


def test_its_daily_is_on_the_hub_page_and_a_solve_is_ranked_and_earns_its_badge(ada, daily):
    browser = browser_of(ada)
    assert 'href="/fireflies/daily/' in browser.get("/").text
    attempt = solve(ada, daily, ms=12_300)
    assert "0:12.3" in browser.get(f"/leaderboards/{DUSK}/{TODAY}/").text
    assert "Glow" in browser.post("/profile/badges/announce/").text
    assert "/fireflies/board.js" in browser.get(f"/replays/{attempt.pk}/").text


def test_an_editor_reviews_and_approves_tomorrows_puzzle(daily):
    desk, puzzle = browser_of(make_editor()), make_daily(TOMORROW, DUSK).puzzle
    assert "Fireflies Dusk" in desk.get("/admin/review/").text
    assert desk.post(page_of(puzzle, "open"), follow=True).text.count("Tap it") == 6
    assert "/fireflies/board.js" in desk.get(page_of(puzzle, "playtest")).text
    desk.post(page_of(puzzle, "approve"))
    puzzle.refresh_from_db()
    assert puzzle.status == "approved"


def test_its_pages_offer_nothing_that_it_does_not_bring(ada):
    page = browser_of(ada).get("/fireflies/").text
    assert "Your board is kept" in page
    assert "/fireflies/guide/" not in page
    assert browser_of(ada).get("/fireflies/lesson/").status_code == 404


def test_with_no_review_its_card_and_replay_offer_none(ada, daily):
    browser, attempt = browser_of(ada), solve(ada, daily)
    replay = f"/replays/{attempt.pk}/"
    assert replay in browser.get(f"/results/{attempt.token}/").text
    for path in replay, f"/results/{attempt.token}/":
        assert 'id="review"' not in browser.get(path).text
    for path in f"{replay}review/", "/profile/costs/fireflies/":
        assert browser.post(path).status_code == 404


def test_with_no_pacers_its_quick_match_is_raced_all_the_same(ada):
    lane = quick_race(ada, track=DUSK)
    assert (lane.outcome, lane.race.ghosts.count()) == ("won", 0)


class TestOnceItIsTakenAway:
    @pytest.fixture(autouse=True)
    def solved(self, ada, guest, daily, room, settings):
        begin(guest, daily, clock.now())
        solved = solve(ada, daily, ms=12_300)
        settings.FIRESIDE_GAMES = ["campfires"]
        return solved

    def test_the_sites_pages_leave_it_out(self, ada):
        for path in "/", "/archive/", "/leaderboards/", "/profile/", "/races/":
            page = browser_of(ada).get(path)
            assert (path, page.status_code, "Fireflies" in page.text) == (path, 200, False)

    def test_its_own_pages_are_not_found(self, ada, solved, room):
        for path in [
            "/fireflies/",
            "/fireflies/daily/",
            f"/leaderboards/{DUSK}/{TODAY}/",
            f"/results/{solved.token}/",
            f"/results/{solved.token}/walkthrough/",
            f"/replays/{solved.pk}/",
            f"/races/{room.code}/",
            f"/races/{room.code}/1/table/",
        ]:
            assert (path, browser_of(ada).get(path).status_code) == (path, 404)

    def test_the_desk_does_without_it(self, admin_client, ada, daily):
        for page in "", "review/", "review/past/", "reports/", "imports/":
            assert admin_client.get(f"/admin/{page}").status_code == 200, page
        assert admin_client.get(page_of(daily.puzzle)).status_code == 404

    def test_its_sockets_are_not_found(self, open_socket, ada, solved, room):
        for path in solved.socket_path, f"/ws/v1/rooms/{room.code}/":
            assert open_socket(path, ada).close_code() == 4404

    def test_what_was_left_unfinished_holds_up_no_chore(self, ada, room, time):
        other = begin(ada, make_daily(), time.now)
        time.advance(days=2)
        end_closed_attempts(time.now)
        close_idle(time.now)
        other.refresh_from_db()
        room.refresh_from_db()
        assert not other.is_open
        assert room.closed_at

    def test_its_players_can_still_sign_up_take_their_data_and_leave(self, guest):
        account = make_account("bo")
        merge_guest(guest, account, signed_up=True)
        assert len(list(lifecycle.export_player(account)["attempts"])) == 2
        lifecycle.delete_player(account)
        assert account.pk is None

    def test_its_results_can_be_rebuilt_when_it_comes_back(self, ada, settings):
        call_command("rebuild_rankings", verbosity=0)
        settings.FIRESIDE_GAMES = ["campfires", "tests.fireflies"]
        call_command("rebuild_rankings", verbosity=0)
        assert "0:12.3" in browser_of(ada).get(f"/leaderboards/{DUSK}/{TODAY}/").text
