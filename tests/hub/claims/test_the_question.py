from datetime import timedelta

import pytest

from hub.accounts.guests import COOKIE
from hub.accounts.models import Player
from hub.attempts.actions import end_closed_attempts
from hub.attempts.models import Attempt
from hub.claims import queries
from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from leaderboards.models import Score
from tests.hub.claims.steps import QUESTION, answer, look, miss, sign_in, sign_up
from tests.support.clocks import TODAY
from tests.support.downloads import download
from tests.support.factories import EASY, browser_of, make_daily, solve
from tests.support.threads import at_once


def streak(player, time):
    return streaks_of(player, time.now)[EASY].current


@pytest.mark.parametrize(
    ("play", "words"),
    [(solve, "for your streak, unranked"), (miss, "A miss, which"), (look, "it is a miss")],
)
def test_signing_in_takes_nothing_and_lists_what_would_come(
    browser, guest, ada, daily, play, words
):
    play(guest, daily)
    assert "only a new account is ranked" in browser.get("/accounts/login/").text
    page = browser.get(sign_in(browser, next="/archive/").url).text
    assert all(x in page for x in ("Campfires Easy", words, 'name="next" value="/archive/"'))
    assert Attempt.objects.get().player == guest


def test_yes_hands_it_over_and_goes_on(browser, guest, ada, daily, time):
    solve(guest, daily)
    sign_in(browser)
    response = answer(browser, "yes", next="/archive/")
    assert (response.url, response.cookies[COOKIE]["max-age"]) == ("/archive/", 0)
    assert list(Score.objects.values_list("player", "listed")) == [(ada.pk, False)]
    assert (streak(ada, time), Player.objects.get()) == (1, ada)
    assert answer(browser, "no", next="https://example.org/").url == "/"


def test_no_keeps_the_parents_streak_and_the_childs_history(browser, guest, ada, daily, time):
    time.advance(days=-1)
    solve(ada, make_daily(TODAY - timedelta(days=1)))
    time.advance(days=1)
    miss(guest, daily)
    before = download(browser)
    sign_in(browser)
    answer(browser, "no")
    assert streak(ada, time) == 1
    browser.post("/accounts/logout/")
    assert download(browser) == before


def test_an_unticked_daily_stays_with_the_guest(browser, guest, ada, daily, time):
    won, lost = solve(guest, daily), miss(guest, make_daily(track="campfires/medium"))
    sign_in(browser)
    answer(browser, "yes", untick=[lost])
    assert (ada.attempts.get(), guest.attempts.get()) == (won, lost)
    assert (streak(ada, time), streak(guest, time)) == (1, 0)
    assert browser.cookies[COOKIE].value


def test_the_question_is_found_again_until_it_is_answered_and_after_a_no(
    browser, guest, ada, daily
):
    def is_linked_from():
        return [path for path in ("/", "/accounts/") if QUESTION in browser.get(path).text]

    solve(guest, daily)
    assert is_linked_from() == []
    sign_in(browser)
    assert is_linked_from() == ["/", "/accounts/"]
    answer(browser, "no")
    assert is_linked_from() == ["/accounts/"]
    answer(browser, "yes")
    assert is_linked_from() == []


def test_a_long_history_is_summed_up_with_its_misses(browser, guest, ada, daily, monkeypatch):
    monkeypatch.setattr(queries, "MOST_LISTED", 1)
    solve(guest, daily)
    miss(guest, make_daily(track="campfires/medium"))
    sign_in(browser)
    assert "1 earlier Daily missed" in browser.get(QUESTION).text


def test_a_start_that_was_only_requested_is_not_asked_about_and_is_no_miss(
    browser, guest, ada, daily, time
):
    begin(guest, daily, time.now)
    assert sign_in(browser).url == "/"
    end_closed_attempts(daily.closes_at)
    assert not ada.attempts.exists()


def test_a_failed_sign_in_leaves_the_guest_alone(browser, guest, ada, daily):
    solve(guest, daily)
    sign_in(browser, "wrong")
    assert browser.post(QUESTION, {"answer": "yes"}).url.startswith("/accounts/login/")
    assert Attempt.objects.get().player == guest


def test_two_tabs_that_say_yes_at_once_merge_once(transactional_db, guest, ada, daily):
    won, tabs = solve(guest, daily), [browser_of(guest), browser_of(guest)]
    for tab in tabs:
        sign_in(tab)
    form = {"answer": "yes", "daily": won.pk}
    replies = at_once(lambda tab: tab.post(QUESTION, form), tabs)
    assert [reply.url for reply in replies] == ["/", "/"]
    assert (ada.attempts.get(), Player.objects.get()) == (won, ada)


def test_signing_up_brings_wins_at_once_and_ranks_them(browser, guest, daily, time):
    solve(guest, daily)
    Player.objects.update(preferences={"sound": False})
    assert sign_up(browser).url == "/"
    account, score = Player.objects.get(), Score.objects.get()
    assert (account.username, account.preferences) == ("bo", {"sound": False})
    assert (score.player, score.listed, streak(account, time)) == (account, True, 1)


def test_one_who_signs_up_can_leave_someone_elses_wins(browser, guest, daily):
    solve(guest, daily)
    Player.objects.update(preferences={"sound": False})
    assert 'name="someone_else_played"' in browser.get("/accounts/signup/").text
    assert sign_up(browser, someone_else_played="on").url == "/"
    assert Attempt.objects.get().player == guest
    assert Player.objects.get(username="bo").preferences == {}


@pytest.mark.parametrize("play", [miss, look])
def test_signing_up_asks_before_it_brings_a_miss(browser, guest, daily, play):
    play(guest, daily)
    assert sign_up(browser).url.startswith(QUESTION)
    assert Attempt.objects.get().player == guest


def test_a_late_yes_ranks_only_what_was_begun_before_the_account_was_made(
    browser, guest, daily, time
):
    before = look(guest, daily)
    sign_up(browser)
    browser.post("/accounts/logout/")
    time.advance(minutes=1)
    solve(guest, daily)
    after = solve(guest, make_daily(track="campfires/medium"))
    sign_in(browser, login="bo")
    answer(browser, "yes")
    listed = dict(Score.objects.values_list("attempt", "listed"))
    assert listed == {before.pk: True, after.pk: False}


def test_an_existing_account_takes_none_of_a_guests_preferences(browser, guest, ada, daily):
    solve(guest, daily)
    Player.objects.filter(pk=guest.pk).update(preferences={"campfires.skin": "frost"})
    sign_in(browser)
    answer(browser, "yes")
    assert Player.objects.get().preferences == {}
