from hub.accounts.guests import create_guest
from hub.dailies.calendar import DAY
from tests.support.factories import browser_of, make_account


def status(viewer, attempt):
    return browser_of(viewer).get(f"/replays/{attempt.pk}/").status_code


def test_a_replay_is_for_solvers_until_the_daily_closes_and_then_for_all(played, ada, time):
    attempt = played(ada, 0, 10)
    solver, misser = played(make_account("bo"), 0, 20).player, played(make_account("cy"), 0).player
    assert [status(viewer, attempt) for viewer in (ada, solver, misser, None)] == [
        200,
        200,
        403,
        403,
    ]
    for board in ("/leaderboards/", "/leaderboards/campfires/easy/2031-03-14/"):
        assert "/replays/" in browser_of(solver).get(board).text
        assert "/replays/" not in browser_of(misser).get(board).text
    time.now += DAY
    frames = browser_of(None).get(f"/replays/{attempt.pk}/").context["replay"]["frames"]
    assert [glimpse["marks"].count("F") for _, glimpse, _ in frames] == list(range(7))


def test_a_trials_replay_waits_for_closing_even_for_its_own_player(played, ada, time):
    attempt = played(ada, 0, 10, "emberfall/trial")
    assert status(ada, attempt) == 403
    time.now += DAY
    assert status(ada, attempt) == 200


def test_what_is_not_on_a_leaderboard_has_no_public_replay(played, ada, client):
    guests, miss = played(create_guest(), 3, 10), played(ada, 3)
    assert [status(ada, guests), status(guests.player, guests), status(ada, miss)] == [
        404,
        200,
        404,
    ]
    assert client.get(f"/replays/{10**30}/").status_code == 404
