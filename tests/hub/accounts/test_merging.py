import pytest

from hub.accounts.guests import COOKIE, create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.starting import begin
from hub.dailies.streaks import streaks_of
from leaderboards.models import Score
from tests.support.factories import EASY, PASSWORD, browser_of, play_through, solve


@pytest.fixture
def guest(db):
    return create_guest()


def sign_in(guest, password=PASSWORD):
    return browser_of(guest).post("/accounts/login/", {"login": "ada", "password": password})


def test_signing_up_keeps_a_guests_history_and_puts_them_on_the_board(guest, daily, time):
    solve(guest, daily)
    Player.objects.update(preferences={"sound": False})
    assert not Score.objects.get().listed
    response = browser_of(guest).post(
        "/accounts/signup/", {"username": "bo", "password1": PASSWORD}
    )
    account, score = Player.objects.get(), Score.objects.get()
    assert (account.username, account.preferences) == ("bo", {"sound": False})
    assert (score.player, score.listed) == (account, True)
    assert streaks_of(account, time.now)[EASY].current == 1
    assert response.cookies[COOKIE]["max-age"] == 0


def test_a_guests_daily_counts_for_an_existing_accounts_streak_but_is_unranked(
    guest, ada, daily, time
):
    solve(guest, daily)
    sign_in(guest)
    assert streaks_of(ada, time.now)[EASY].current == 1
    assert list(Score.objects.values_list("player", "listed")) == [(ada.pk, False)]


def test_a_daily_begun_as_a_guest_is_finished_unranked(guest, ada, daily, time):
    begin(guest, daily, time.now)
    sign_in(guest)
    solve(ada, daily)
    assert not Score.objects.get().listed


def test_where_both_began_the_accounts_open_attempt_stands_unranked(guest, ada, daily, time):
    own = begin(ada, daily, time.now)
    solve(guest, daily)
    sign_in(guest)
    assert Attempt.objects.get() == own
    assert not Score.objects.exists()
    play_through(own, daily.puzzle.line)
    assert not Score.objects.get().listed


def test_where_both_finished_the_accounts_result_stands_ranked(guest, ada, daily):
    solve(ada, daily, ms=60_000)
    solve(guest, daily, ms=3000)
    sign_in(guest)
    assert list(Score.objects.values_list("elapsed_ms", "listed")) == [(60_000, True)]


def test_a_guests_solve_does_not_mend_the_accounts_miss(guest, ada, daily, time):
    play_through(begin(ada, daily, time.now), [], ms=300_000)
    solve(guest, daily)
    sign_in(guest)
    assert streaks_of(ada, time.now)[EASY].current == 0


def test_a_failed_sign_in_leaves_the_guest_alone(guest, ada, daily):
    solve(guest, daily)
    sign_in(guest, "wrong")
    assert Attempt.objects.get().player == guest
