import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub import catalog, clock
from hub.accounts.guests import create_guest
from hub.attempts.actions import end_closed_attempts
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from hub.freeplay import actions as free_play
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from leaderboards.actions.scores import rebuild
from leaderboards.models import PeriodTotal, Score
from tests.support.factories import EASY, make_daily, make_puzzle, play_through, solve


@pytest.fixture
def guest(db):
    return create_guest()


def look(player, daily):
    return play_through(begin(player, daily, clock.now()), [])


def test_a_guests_daily_counts_for_an_existing_accounts_streak_but_is_unranked(
    guest, ada, daily, time
):
    solve(guest, daily)
    merge_guest(guest, ada)
    assert streaks_of(ada, time.now)[EASY].current == 1
    assert list(Score.objects.values_list("player", "listed")) == [(ada.pk, False)]


def test_weeks_of_dailies_are_claimed_with_one_write_of_their_record(guest, ada, time):
    for days in (1, 7, 1):
        solve(guest, make_daily(time.now.date()))
        time.advance(days=days)
    with CaptureQueriesContext(connection) as queries:
        merge_guest(guest, ada, signed_up=True)
    assert sum(x["sql"].startswith('UPDATE "dailies_dailyrecord"') for x in queries) == 1

    def standings():
        totals = PeriodTotal.objects.values_list("player", "period", "days", "sort_key", "listed")
        return sorted(totals), sorted(Score.objects.values_list("attempt", "player", "listed"))

    claimed = standings()
    rebuild(ada)
    assert standings() == claimed
    assert list(map(len, claimed)) == [4, 3]  # Two weeks, all time and streaks.


def test_a_daily_seen_as_a_guest_is_finished_unranked(guest, ada, daily):
    look(guest, daily)
    merge_guest(guest, ada)
    solve(ada, daily)
    assert not Score.objects.get().listed


@pytest.mark.parametrize("has_own", [False, True])
def test_a_daily_that_the_guest_never_saw_is_still_ranked(guest, ada, daily, time, has_own):
    begin(guest, daily, time.now)
    if has_own:
        look(ada, daily)
    merge_guest(guest, ada)
    solve(ada, daily)
    assert Score.objects.get().listed


@pytest.mark.parametrize("has_closed", [False, True])
def test_an_account_that_only_requested_start_keeps_the_guests_win(
    guest, ada, daily, time, has_closed
):
    begin(ada, daily, time.now)
    won = solve(guest, daily)
    if has_closed:
        time.now = daily.closes_at
        end_closed_attempts(time.now)
    merge_guest(guest, ada)
    assert ada.attempts.get() == won
    assert streaks_of(ada, time.now)[EASY].current == 1


def test_where_both_saw_the_board_the_accounts_open_attempt_stands_unranked(guest, ada, daily):
    own = look(ada, daily)
    solve(guest, daily)
    merge_guest(guest, ada)
    assert Attempt.objects.get() == own
    assert not Score.objects.exists()
    play_through(own, daily.puzzle.line)
    assert not Score.objects.get().listed


def test_where_both_finished_the_accounts_result_stands_ranked(guest, ada, daily):
    solve(ada, daily, ms=60_000)
    solve(guest, daily, ms=3000)
    merge_guest(guest, ada)
    assert list(Score.objects.values_list("elapsed_ms", "listed")) == [(60_000, True)]


def test_a_guests_solve_does_not_mend_the_accounts_miss(guest, ada, daily, time):
    play_through(begin(ada, daily, time.now), [], ms=300_000)
    solve(guest, daily)
    merge_guest(guest, ada)
    assert streaks_of(ada, time.now)[EASY].current == 0


def test_no_free_board_that_either_has_met_is_dealt_again_and_a_solve_is_kept(guest, ada):
    track = catalog.free_tracks()[EASY]
    unmet, guests, both = (make_puzzle(use=Use.FREE) for _ in range(3))
    play_through(free_play.begin_on(ada, track, both), [])
    for puzzle in guests, both:
        play_through(free_play.begin_on(guest, track, puzzle), puzzle.line)
    merge_guest(guest, ada)
    assert ada.attempts.get(puzzle=both).is_won
    assert play_through(free_play.begin(ada, track), unmet.line).puzzle == unmet
    assert free_play.begin(ada, track) == 1


def test_every_ended_practice_is_kept_and_one_that_is_open(guest, ada, daily):
    def practise(player, moves):
        terms = {"puzzle": daily.puzzle, "mode": Mode.PRACTICE, "ranked": False}
        return play_through(Attempt.objects.create(player=player, **terms), moves)

    solves = [practise(player, daily.puzzle.line) for player in (ada, guest, guest)]
    going, _ = practise(ada, []), practise(guest, [])
    merge_guest(guest, ada)
    assert set(ada.attempts.all()) == {*solves, going}
