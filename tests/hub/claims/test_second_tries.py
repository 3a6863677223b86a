import pytest

from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from leaderboards.models import Score
from tests.hub.claims.steps import answer, look, sign_in
from tests.support.factories import EASY, browser_of, make_daily, solve
from tests.support.sockets import Socket

WARNING = "here it is unranked"


@pytest.fixture
def open_table(daphne, open_socket, ada, daily, time):
    def open_table(browser):
        cookies = {name: each.value for name, each in browser.cookies.items()}
        tables.append(Socket(daphne.port, begin(ada, daily, time.now).socket_path, cookies))
        tables[-1].until("snapshot")
        return tables[-1]

    tables = []
    yield open_table
    for table in tables:
        table.close()


def is_ranked_after_playing(table, daily, time):
    table.send("resume")
    table.until("snapshot")
    for number, move in enumerate(daily.puzzle.line, 1):
        time.advance(seconds=2)
        table.send("move", n=number, move=move)
        table.until("ack")
    table.close_code()
    return Score.objects.get().listed


@pytest.mark.parametrize("has_answered", [True, False])
def test_one_who_disowns_a_look_is_warned_and_unranked_on_that_browser(
    open_table, browser, guest, ada, daily, time, has_answered
):
    look(guest, daily)
    sign_in(browser)
    if has_answered:
        answer(browser, "no")
    assert WARNING in browser.get(daily.latest_url).text
    assert not is_ranked_after_playing(open_table(browser), daily, time)
    assert streaks_of(ada, time.now)[EASY].current == 1


def test_a_parent_who_only_opens_the_page_there_is_ranked_on_their_own_device(
    open_table, browser, guest, ada, daily, time
):
    look(guest, daily)
    sign_in(browser)
    open_table(browser)
    assert WARNING not in browser_of(ada).get(daily.latest_url).text
    assert is_ranked_after_playing(open_table(browser_of(ada)), daily, time)


def test_a_guest_who_has_not_seen_this_board_costs_nothing(open_table, browser, guest, daily, time):
    begin(guest, daily, time.now)
    look(guest, make_daily(track="campfires/medium"))
    sign_in(browser)
    assert WARNING not in browser.get(daily.latest_url).text
    assert is_ranked_after_playing(open_table(browser), daily, time)


def test_a_finished_result_is_not_warned_about(browser, guest, ada, daily):
    solve(ada, daily)
    look(guest, daily)
    sign_in(browser)
    assert WARNING not in browser.get(daily.latest_url).text
