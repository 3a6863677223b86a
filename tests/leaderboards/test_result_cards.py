import pytest

from hub.accounts.guests import create_guest
from hub.attempts.models import Attempt
from leaderboards.actions import rulings
from leaderboards.queries import results
from tests.support.factories import browser_of, make_account


def card(attempt):
    return browser_of(attempt.player).get(f"/results/{attempt.token}/").context


def test_a_distribution_is_drawn_from_the_twentieth_result(played, ada):
    attempt = played(ada, 0, 10)
    for count in range(2, 21):
        last = played(make_account(f"p{count}"), 0, 10 + count)
        if count >= 19:
            text = browser_of(ada).get(f"/results/{attempt.token}/").text
            assert f"1st of {count}" in text
            assert ('class="distribution"' in text) is (count == 20)
    assert ["✨" in card(each)["share_text"] for each in (attempt, last)] == [True, False]


def test_the_distribution_counts_every_result_and_marks_the_players_own(played, ada, monkeypatch):
    monkeypatch.setattr(results, "FEWEST_TO_DRAW", 5)
    for number, seconds in enumerate([10, 11, 12, 130]):
        played(make_account(f"p{number}"), 0, seconds)
    bars = card(played(ada, 0, 75))["standing"].distribution.bars
    assert [bar.count for bar in bars] == [3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    assert [bar.is_own for bar in bars].index(True) == 6


def test_a_scored_distribution_has_the_highest_on_the_left(played, ada, monkeypatch):
    monkeypatch.setattr(results, "FEWEST_TO_DRAW", 1)
    attempt = played(ada, 0, 5, "emberfall/trial")
    spread = card(attempt)["standing"].distribution
    assert spread.best == attempt.score > spread.worst
    assert f"Scored {attempt.score:,}" in card(attempt)["share_text"]


def test_the_share_text_is_a_few_lines_and_a_link_with_nothing_of_the_board(played, ada):
    played(make_account("founder"), 41, 50)
    played(make_account("bo"), 0, 50)
    played(ada, 1, 5)
    assert card(played(ada, 0, 83))["share_text"].splitlines() == [
        "Campfires Easy #42",
        "⬛⬛🔥⬛🌙",
        "⬛🔥🔥🔥⬛",
        "⛺🪵🪵🪵🌲",
        "Solved in 1:23.0",
        "2nd of 2 · streak 2",
        "http://testserver/campfires/daily/easy/",
    ]


@pytest.mark.parametrize(("progress", "flames"), [(0, 0), (2, 1), (3, 3)])
def test_a_miss_shares_a_smaller_fire_and_no_rank_or_streak(played, ada, progress, flames):
    attempt = played(ada, 0)
    Attempt.objects.update(progress=progress, goal=6)
    text = card(attempt)["share_text"]
    assert (text.count("🔥"), text.splitlines()[-2]) == (flames, "Missed")


def test_a_guest_shares_the_rank_that_they_would_have_and_a_relaxed_solve_none(played, ada):
    played(make_account("bo"), 0, 50)
    assert "\n2nd of 2 · streak 1\n" in card(played(create_guest(), 0, 60))["share_text"]
    assert "· relaxed\nstreak 1\n" in card(played(ada, 0, 40, relaxed=True))["share_text"]


def test_the_card_offers_the_next_unplayed_daily(played, ada):
    played(ada, 0, 5, "campfires/medium")
    played(make_account("bo"), 0, 5, "campfires/hard")
    assert card(played(ada, 0, 5))["next"].track == "campfires/hard"


def test_an_old_card_shows_the_streak_of_its_day_and_shares_that_day(ada, played):
    *_, old = (played(ada, days_ago, seconds=40) for days_ago in (6, 5))
    for days_ago in (2, 1, 0):
        today = played(ada, days_ago, seconds=40)
    card = browser_of(ada).get(f"/results/{old.token}/").text
    assert "<dt>Streak then</dt><dd>2</dd>" in card
    assert "streak 2\nhttp://testserver/campfires/daily/easy/2031-03-09/<" in card
    card = browser_of(ada).get(f"/results/{today.token}/").text
    assert "<dt>Streak</dt><dd>3</dd>" in card
    assert "streak 3\nhttp://testserver/campfires/daily/easy/<" in card


def test_a_miss_on_a_voided_or_excused_day_does_not_lower_the_solve_rate(ada, played):
    played(ada, 3, seconds=40)
    played(ada, 2)
    excused, voided = played(ada, 1), played(ada, 0)
    rulings.excuse(excused.puzzle.daily.date)
    rulings.void(voided.puzzle.daily)
    assert "1 won of 2" in browser_of(ada).get("/profile/").text
    assert "Voided" in browser_of(ada).get("/").text


def test_a_card_that_is_posted_for_announces_a_new_badge_once(played, ada):
    browser, url = browser_of(ada), f"/results/{played(ada, 0, 45).token}/"
    cards = [ask(url).text for ask in (browser.get, browser.post, browser.post)]
    assert ["New badge: First light" in each for each in cards] == [False, True, False]
    assert all("1st of 1" in each for each in cards)
