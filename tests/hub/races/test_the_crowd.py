import json

import pytest

from hub.accounts.guests import create_guest
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.races import crowd
from hub.races.crowd import HANDFUL, read_crowd
from tests.support.clocks import TODAY
from tests.support.factories import make_account, make_daily, play_through, solve


@pytest.fixture(autouse=True)
def frequent_counts(monkeypatch):
    monkeypatch.setattr(crowd, "COUNT_SECONDS", 0.3)


def test_an_onlooker_sees_the_count_progress_and_finish_but_no_mark(open_socket, ada, daily, time):
    onlooker = open_socket(f"/ws/v1/crowd/{daily.pk}/", None)
    assert onlooker.receive() == {"type": "crowd", "solving": 0, "solvers": [], "finishes": []}
    attempt = play_through(begin(ada, daily, time.now), daily.puzzle.line[:2], ms=0)
    crowd = onlooker.until("crowd")
    solver = {"attempt": attempt.pk, "name": "ada", "progress": 2, "goal": 6}
    assert (crowd["solving"], crowd["solvers"]) == (1, [solver])
    play_through(attempt, daily.puzzle.line[2:], ms=7000)
    crowd = onlooker.until("crowd", lambda crowd: crowd["finishes"])
    assert (crowd["solving"], crowd["finishes"][0]["elapsed_ms"]) == (0, 7000)
    assert attempt.token not in json.dumps(onlooker.frames)


def test_a_census_is_one_size_however_big_the_crowd_and_keeps_its_handful(
    daily, time, django_assert_max_num_queries
):
    def arrive(count):
        for _ in range(count):
            play_through(begin(create_guest(), daily, time.now), [], ms=0)

    arrive(HANDFUL)
    shown = [solver.attempt for solver in read_crowd(daily.puzzle_id, [], time.now).solvers]
    arrive(20)
    with django_assert_max_num_queries(4):
        news = read_crowd(daily.puzzle_id, shown, time.now)
    assert news.solving == HANDFUL + 20
    assert {solver.attempt for solver in news.solvers} == set(shown)
    time.advance(seconds=11)
    assert read_crowd(daily.puzzle_id, shown, time.now).solving == 0


def test_a_future_daily_has_no_crowd_and_no_ghosts(open_socket, client):
    for daily_id in (make_daily(TODAY + DAY).pk, 10**30):
        assert open_socket(f"/ws/v1/crowd/{daily_id}/", None).close_code() == 4404
        assert client.get(f"/leaderboards/ghosts/{daily_id}/").status_code == 404


def test_the_ghosts_are_the_best_and_the_median_with_progress_but_no_moves(client, daily):
    url = f"/leaderboards/ghosts/{daily.pk}/"
    assert client.get(url).json()["ghosts"] == []
    for seconds in (50, 10, 40, 20, 30):
        solve(make_account(f"p{seconds}"), daily, seconds * 1000)
    response = client.get(url)
    best, median = response.json()["ghosts"]
    assert (best["name"], median["name"]) == ("p10", "p30")
    assert best["trail"] == [[10_000 * step // 6, step] for step in range(1, 7)]
    assert "fire" not in response.text


def test_a_leaderboard_page_is_told_of_a_new_result(open_socket, ada, daily):
    reader = open_socket("/ws/v1/leaderboards/", None)
    reader.receive()
    solve(ada, daily)
    assert reader.receive() == {"type": "changed"}
