import pytest
from django.urls import reverse

from hub import clock
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.streaks import Streak, streaks_of
from hub.moderation.models import Flag
from hub.races.crowd import read_crowd
from leaderboards.models import Score
from leaderboards.queries.ranks import Listing, rank_of
from tests.hub.desk.staff import logged, rows_of
from tests.support.clocks import TODAY
from tests.support.factories import EASY, browser_of, make_account, play_through, solve


def listed(moderator, **query):
    return rows_of(browser_of(moderator).get("/admin/results/", query))


def rank(attempt):
    score = Score.objects.filter(attempt=attempt).first()
    return score and rank_of(Listing.of_day(score.daily), score.sort_key)


def card(attempt):
    address = reverse("daily_result", args=[attempt.token])
    return browser_of(attempt.player).get(address).text


def test_an_implausible_time_is_removed_and_restored_and_all_follows(act, moderator, ada, played):
    played(ada, 2, 30)
    played(ada, 1, 30)
    Flag.objects.all().delete()  # Those of the days before.
    suspect = played(ada, 0, 2)
    honest = solve(make_account("bea"), suspect.puzzle.daily)
    assert "1 flag waiting" in browser_of(moderator).get("/admin/").text
    assert "Too quick to work out" in browser_of(moderator).get("/admin/results/").text

    act(f"results/{suspect.pk}/", ruling="remove", reason="A script")
    assert (rank(suspect), rank(honest)) == (None, 1)
    assert streaks_of(ada, clock.now())[EASY] == Streak(0, 2)
    assert "A moderator has removed this result" in card(suspect)
    assert "A script" not in card(suspect)
    assert [each.name for each in read_crowd(suspect.puzzle_id, [], clock.now()).finishes] == [
        "bea"
    ]
    assert (listed(moderator), listed(moderator, show="removed")) == ([], [suspect])

    act(f"results/{suspect.pk}/", ruling="restore", reason="She is that fast")
    assert (rank(suspect), rank(honest)) == (1, 2)
    assert streaks_of(ada, clock.now())[EASY] == Streak(3, 3)
    assert "removed" not in card(suspect)
    subject = f"ada: Campfires Easy, {TODAY.day} {TODAY:%b %Y}"
    assert logged() == [
        ("mo", "Removed a result", subject, "A script"),
        ("mo", "Restored a result", subject, "She is that fast"),
    ]


def test_dismissing_a_flag_keeps_the_result_and_moves_on_to_the_next(act, moderator, ada, daily):
    first, second = (
        solve(ada, daily, 2000),
        solve(make_account("bea"), daily, 3000),
    )
    assert listed(moderator) == [first, second]
    assert act(f"results/{first.pk}/", ruling="dismiss").context["attempt"] == second
    assert "No result is waiting" in act(f"results/{second.pk}/", ruling="dismiss").text
    assert set(listed(moderator, show="dismissed")) == {first, second}
    assert rank(first) == 1


def test_a_result_without_a_flag_can_be_found_and_removed(act, moderator, ada, daily):
    slow, quick = (
        solve(ada, daily, 50_000),
        solve(make_account("bea"), daily, 20_000),
    )
    assert listed(moderator, track=EASY) == [quick, slow]
    assert listed(moderator, day=daily.date - DAY) == []
    assert listed(moderator, day="soon", track="?") == []
    act(f"results/{quick.pk}/", ruling="remove")
    assert rank(slow) == 1


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"ruling": "remove", "reason": ""}, "Give a reason."),
        ({"ruling": "remove", "reason": "x" * 301}, "at most 300 characters"),
        ({"ruling": "restore"}, "This result is not removed."),
        ({"ruling": "dismiss"}, "no flag waiting"),
        ({"ruling": "burn"}, "Choose whether to"),
        ({}, "Choose whether to"),
    ],
)
def test_a_ruling_that_cannot_be_made_says_why(act, ada, daily, form, problem):
    attempt = solve(ada, daily, 20_000)
    assert problem in act(f"results/{attempt.pk}/", **form).text
    assert (rank(attempt), logged()) == (1, [])


def test_two_moderators_who_remove_one_result_make_one_entry(act, owner, ada, daily):
    address = f"results/{solve(ada, daily).pk}/"
    act(address, ruling="remove")
    assert "already been removed" in act(address, by=owner, ruling="remove").text
    assert len(logged()) == 1


def test_a_moderator_cannot_rule_on_their_own_result(act, moderator, daily):
    own = solve(moderator, daily, 2000)
    assert "Another moderator must decide" in act(f"results/{own.pk}/", ruling="dismiss").text
    assert listed(moderator) == [own]


def test_an_attempt_that_is_still_open_cannot_be_looked_at(act, ada, daily):
    going = play_through(begin(ada, daily, clock.now()), daily.puzzle.line[:2])
    assert act(f"results/{going.pk}/", ruling="remove").status_code == 404
    assert act(f"results/{10**30}/", ruling="remove").status_code == 404
