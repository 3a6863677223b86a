from hub.dailies.actions import begin
from tests.support.factories import browser_of, make_daily, play_through, solve


def test_the_hub_shows_each_boards_state_and_streak(ada, time):
    solve(ada, make_daily(), ms=67_450)
    begin(ada, make_daily(track="campfires/medium"), time.now)
    play_through(begin(ada, make_daily(track="campfires/hard"), time.now), [], ms=1_200_000)
    text = browser_of(ada).get("/").text
    for expected in ("Solved in 1:07.4", "Streak 1", "In progress", "Missed", "12\xa0hours"):
        assert expected in text


def test_the_hub_takes_few_queries(ada, daily, django_assert_num_queries):
    solve(ada, daily)
    client = browser_of(ada)
    with django_assert_num_queries(11):  # One seeks stand-ins for the empty tracks.
        client.get("/")
