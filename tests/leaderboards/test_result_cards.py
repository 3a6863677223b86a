from tests.support.factories import browser_of, make_account


def card(attempt):
    return browser_of(attempt.player).get(f"/results/{attempt.token}/").context


def test_the_distribution_counts_every_result_and_marks_the_players_own(played, ada):
    for number, seconds in enumerate([10, 11, 12, 130]):
        played(make_account(f"p{number}"), 0, seconds)
    bars = card(played(ada, 0, 75))["distribution"].bars
    assert [bar.count for bar in bars] == [3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    assert [bar.is_own for bar in bars].index(True) == 6


def test_a_scored_distribution_has_the_highest_on_the_left(played, ada):
    attempt = played(ada, 0, 5, "emberfall/trial")
    spread = card(attempt)["distribution"]
    assert spread.best == attempt.score > spread.worst
    assert f"Scored {attempt.score:,}" in card(attempt)["share_text"]


def test_the_share_text_is_a_few_lines_and_a_link_with_nothing_of_the_board(played, ada):
    played(ada, 1, 5)
    assert card(played(ada, 0, 83))["share_text"].splitlines() == [
        "Campfires Easy, 14 Mar 2031",
        "▰▰▰▰▰▰",
        "Solved in 1:23.0 · streak 2",
        "http://testserver/campfires/daily/easy/",
    ]


def test_the_card_offers_the_next_unplayed_daily(played, ada):
    played(ada, 0, 5, "campfires/medium")
    played(make_account("bo"), 0, 5, "campfires/hard")
    assert card(played(ada, 0, 5))["next"].track.key == "campfires/hard"
