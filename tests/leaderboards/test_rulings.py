import pytest

from hub import catalog
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.streaks import Streak, streaks_of
from hub.freeplay.actions import begin_on
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from leaderboards.actions import rulings
from leaderboards.actions.scores import rebuild
from leaderboards.badges import progress_on_badges
from leaderboards.models import BestRun, PeriodTotal, Recount, Score
from leaderboards.queries.players import history_of
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_account, make_puzzle, play_through, solve

DAY_BOARD, WEEK, ALL_TIME, STREAKS = "2031-03-13", "2031-W11", "all-time", "streaks"


def names(period):
    table = browser_of(None).get(f"/leaderboards/{EASY}/{period}/").context["table"]
    return [row.entry.name for row in table.rows]


def streak(player):
    return streaks_of(player, NOON)[EASY]


def longest(player):
    return PeriodTotal.objects.get(player=player, period=STREAKS).days


def card(attempt):
    return browser_of(attempt.player).get(f"/results/{attempt.token}/").text


def test_ranks_streaks_and_badges_follow_a_removal_and_a_restoration(played, ada):
    _, suspect, _ = (played(ada, days_ago, 10) for days_ago in (2, 1, 0))
    for days_ago in (2, 1, 0):
        played(make_account("bo") if days_ago == 2 else Attempt.objects.last().player, days_ago, 20)

    def standing():
        badges = progress_on_badges(history_of(ada, NOON))
        has_badge = any(award.slug == "three-nights" and got == 3 for award, got in badges)
        return [names(period) for period in (DAY_BOARD, WEEK, ALL_TIME)], streak(ada), has_badge

    before = standing()
    assert before == ([["ada", "bo"]] * 3, Streak(3, 3), True)
    rulings.remove_result(suspect)
    assert standing() == ([["bo"], ["bo", "ada"], ["bo", "ada"]], Streak(1, 1), False)
    assert "removed this result" in card(suspect)
    rulings.restore_result(suspect)
    assert (standing(), longest(ada)) == (before, 3)


def test_removing_a_players_only_result_takes_them_off_every_board(played, ada):
    rulings.remove_result(played(ada, 1, 10))
    assert [names(period) for period in (DAY_BOARD, WEEK, ALL_TIME, STREAKS)] == [[]] * 4


def test_an_open_attempt_has_no_result_to_remove(ada, daily, time):
    with pytest.raises(ValueError, match="has ended"):
        rulings.remove_result(begin(ada, daily, time.now))


def test_the_next_best_run_takes_the_place_of_a_removed_one(ada, time):
    def climb():
        puzzle = make_puzzle("emberfall", "floor-1", Use.FREE)
        run = begin_on(ada, catalog.free_tracks()["emberfall/climb"], puzzle)
        return play_through(run, [*puzzle.line, "resign"])

    worse, better = sorted([climb(), climb()], key=lambda run: (run.score, -run.pk))
    rulings.remove_result(better)
    assert BestRun.objects.get().attempt == worse
    rulings.restore_result(better)
    assert BestRun.objects.get().attempt == better


def test_voiding_withdraws_the_ranking_and_costs_nobody_their_streak(played):
    winner, loser, absent = map(make_account, ["winner", "loser", "absent"])
    for player in (winner, loser, absent):
        played(player, 2, 30)
        played(player, 0, 30)
    played(loser, 1)
    won = played(winner, 1, 10)
    rulings.void(won.puzzle.daily)
    assert [streak(each).current for each in (winner, loser, absent)] == [3, 2, 2]
    assert [longest(each) for each in (winner, loser, absent)] == [3, 2, 2]
    assert set(PeriodTotal.objects.exclude(period=STREAKS).values_list("days", flat=True)) == {2}
    assert names(DAY_BOARD) == []
    assert "was voided" in card(won)
    assert "was voided" in browser_of(None).get(f"/leaderboards/{EASY}/{DAY_BOARD}/").text


def test_a_solve_after_the_voiding_is_not_ranked(ada, daily, time):
    rulings.void(daily)
    solve(ada, daily)
    assert (names("2031-03-14"), names(WEEK), streak(ada)) == ([], [], Streak(1, 1))


def test_voiding_one_track_forgives_no_other(played, ada):
    for days_ago in (2, 0):
        played(ada, days_ago, 10)
    rulings.void(played(ada, 1, 10, "campfires/medium").puzzle.daily)
    assert streak(ada) == Streak(1, 1)


@pytest.mark.parametrize(("for_all", "others"), [(False, 1), (True, 2)])
def test_an_excuse_bridges_a_day_until_it_is_withdrawn(played, ada, for_all, others):
    bo = make_account("bo")
    for player in (ada, bo):
        played(player, 2, 10)
        played(player, 0, 10)
    given = rulings.excuse(TODAY - DAY, None if for_all else ada)
    assert rulings.excuse(given.date, given.player) == given
    assert (streak(ada), longest(ada), longest(bo)) == (Streak(2, 2), 2, others)
    assert '<td class="excused">13' in browser_of(ada).get("/profile/").text
    rulings.withdraw_excuse(given)
    assert (streak(ada), longest(ada), longest(bo)) == (Streak(1, 1), 1, 1)


def test_a_guests_excuse_goes_with_them_to_their_account(played, ada):
    guest = played(played(create_guest(), 2, 10).player, 0, 10).player
    rulings.excuse(TODAY - DAY, guest)
    merge_guest(guest, ada, signed_up=True)
    assert (streak(ada), longest(ada)) == (Streak(2, 2), 2)


def test_a_guests_excuse_also_bridges_the_tracks_that_only_the_account_played(played, ada):
    for days_ago in (2, 0):
        played(ada, days_ago, 10)
    guest = create_guest()
    rulings.excuse(TODAY - DAY, guest)
    merge_guest(guest, ada, signed_up=False)
    assert (streak(ada), longest(ada)) == (Streak(2, 2), 2)


def test_a_worker_recounts_the_players_that_the_request_left(played, time, monkeypatch):
    monkeypatch.setattr(rulings, "BATCH", 1)
    players = [make_account(f"p{number}") for number in range(3)]
    for player in players:
        played(played(player, 2, 10).player, 0, 10)
    rulings.excuse(TODAY - DAY)
    rulings.finish_recounts()
    assert [longest(player) for player in players] == [2, 1, 1]
    time.advance(minutes=1)
    rulings.finish_recounts()
    assert ([longest(player) for player in players], Recount.objects.count()) == ([2, 2, 2], 0)


def test_a_banned_player_is_on_no_board_until_the_ban_ends(played, ada):
    played(ada, 1, 10)
    played(ada, 0, 10, relaxed=True)
    for is_active, listed in [(False, []), (True, ["ada"])]:
        ada.is_active = is_active
        ada.save()
        rulings.relist(ada)
        assert [names(period) for period in (DAY_BOARD, WEEK, ALL_TIME, STREAKS)] == [listed] * 4
    assert names("2031-03-14") == []


def test_a_rebuild_keeps_a_ban_that_came_after_it_had_read_the_players(played, ada):
    played(ada, 1, 10)
    Player.objects.update(is_active=False)
    rebuild(ada)
    assert [names(period) for period in (DAY_BOARD, WEEK, ALL_TIME, STREAKS)] == [[]] * 4


def test_a_large_void_empties_the_board_at_once_and_is_deleted_later(played, time, monkeypatch):
    monkeypatch.setattr(rulings, "SCORES_AT_A_TIME", 1)
    attempts = [played(make_account(f"p{n}"), 0, 10) for n in range(3)]
    rulings.void(daily := attempts[0].puzzle.daily)
    left = Score.objects.first().attempt
    browser = browser_of(left.player)
    assert browser.get(f"/leaderboards/{EASY}/{daily.date}/").context["table"].total == 0
    assert browser.get(f"/leaderboards/ghosts/{daily.pk}/").json()["ghosts"] == []
    assert browser.get(f"/results/{left.token}/").context["standing"] is None
    assert browser_of(attempts[0].player).get(f"/replays/{left.pk}/").status_code == 404
    time.now += rulings.SETTLING
    rulings.finish_recounts()
    assert not Score.objects.exists()
