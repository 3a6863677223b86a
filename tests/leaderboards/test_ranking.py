from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.dailies.actions import begin
from leaderboards.queries.boards import day_board
from leaderboards.queries.tables import top_of
from tests.support.clocks import NOON
from tests.support.factories import browser_of, make_account, play_through, solve


def field(daily, *times):
    return [solve(make_account(f"p{n}"), daily, ms).player for n, ms in enumerate(times)]


def top(daily, *viewers):
    return top_of(day_board(daily.game_track, daily.date, daily, NOON), [x.pk for x in viewers])


def test_times_that_look_equal_share_a_rank(daily):
    field(daily, 9000, 5050, 5010, 4000)
    assert [row.rank for row in top(daily).rows] == [1, 2, 2, 4]


def test_a_viewer_outside_the_top_ten_still_sees_their_row(daily):
    *_, last = field(daily, *range(2000, 14_000, 1000))
    table = top(daily, last)
    assert (len(table.rows), table.own[last.pk].rank, table.total) == (10, 12, 12)


def test_a_guest_sees_the_rank_they_would_have_and_nobody_else_sees_them(daily):
    first, _ = field(daily, 2000, 9000)
    guest = solve(create_guest(), daily, 5000).player
    assert top(daily, guest).own[guest.pk].rank == 2
    assert [row.rank for row in top(daily, first).rows] == [1, 2]
    page = browser_of(guest).get("/leaderboards/").text
    assert "Sign up to claim it" in page
    assert guest.username not in page


def test_a_name_is_shown_as_text(client, ada, daily):
    solve(ada, daily)
    Player.objects.update(username="<script>ada")
    assert "&lt;script&gt;ada" in client.get("/leaderboards/").text


def test_the_result_card_gives_time_hints_streak_and_rank(ada, daily):
    field(daily, 2000)
    attempt = solve(ada, daily, 61_230)
    card = browser_of(ada).get(f"/results/{attempt.token}/").text
    for part in (
        "Solved",
        "Time</dt><dd>1:01.2",
        "Hints</dt><dd>0",
        "Streak</dt><dd>1",
        "2nd of 2",
    ):
        assert part in card


def test_the_result_card_of_a_miss_says_why(ada, daily, time):
    attempt = play_through(begin(ada, daily, time.now), [], ms=300_000)
    card = browser_of(ada).get(f"/results/{attempt.token}/").text
    assert "Missed" in card
    assert "The clock ran out" in card


def test_a_result_card_is_only_for_its_player_and_only_after_the_end(client, ada, daily, time):
    url = f"/results/{begin(ada, daily, time.now).token}/"
    assert browser_of(ada).get(url).status_code == 404
    solve(ada, daily)
    for stranger in (client, browser_of(make_account("eve"))):
        assert stranger.get(url).status_code == 404
