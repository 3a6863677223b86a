import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub import catalog, clock
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.actions import abandon, end_closed_attempts
from hub.attempts.models import Attempt, LogEntry
from hub.attempts.modes import Mode
from hub.attempts.takeover import take_over
from hub.dailies.actions import begin
from hub.freeplay import actions as freeplay
from hub.operations import actions, tasks
from hub.puzzles.models import Use
from hub.races.actions.seats import close_room
from hub.races.models import Room
from leaderboards.actions import rulings
from leaderboards.actions.scores import rebuild
from leaderboards.models import BestRun
from leaderboards.queries.players import history_of
from tests.support.downloads import download
from tests.support.factories import EASY, browser_of, make_account, make_puzzle, play_through, solve
from tests.support.playing import climb_track, race

pytestmark = pytest.mark.django_db


@pytest.fixture
def prune_after(time):
    def prune_after(days):
        time.advance(days=days)
        end_closed_attempts(time.now)
        tasks.prune()

    return prune_after


def new_guest():
    guest = create_guest()
    Player.objects.filter(pk=guest.pk).update(date_joined=clock.now())
    return guest


def free_board(player, moves=None):
    puzzle = make_puzzle(use=Use.FREE)
    attempt = freeplay.begin_on(player, catalog.free_tracks()[EASY], puzzle)
    return play_through(attempt, puzzle.line[:moves])


def climb(player):
    track = climb_track()
    puzzle = make_puzzle(track.game.slug, track.level, Use.FREE)
    attempt = play_through(freeplay.begin_on(player, track, puzzle), puzzle.line)
    abandon(attempt.pk, clock.now())
    attempt.refresh_from_db()
    return attempt


def exists(row):
    return type(row).objects.filter(pk=row.pk).exists()


def test_guests_who_only_looked_in_go_after_ninety_days(daily, prune_after):
    never_began, looked, dabbled = new_guest(), new_guest(), new_guest()
    play_through(begin(looked, daily, clock.now()), [])
    free_board(dabbled, moves=1)
    prune_after(89)
    assert Player.objects.count() == 3
    prune_after(3)
    assert not any(map(exists, [never_began, looked, dabbled]))


def test_accounts_and_guests_with_any_result_or_a_ban_stay_for_ever(daily, ada, prune_after):
    solver, misser, free, climber, excused, first, second = (new_guest() for _ in range(7))
    solve(solver, daily)
    play_through(begin(misser, daily, clock.now()), daily.puzzle.line[:1])
    free_board(free)
    climb(climber)
    rulings.excuse(daily.date, excused)
    race([first, second], finishers=1)
    Player.objects.filter(pk=new_guest().pk).update(is_active=False)
    prune_after(4000)
    assert Player.objects.count() == 9


def test_a_guest_who_came_back_is_idle_only_from_then(prune_after):
    guest = new_guest()
    attempt = free_board(guest, moves=1)
    prune_after(80)
    play_through(attempt, attempt.puzzle.line[1:2])
    prune_after(80)
    assert exists(guest)


def test_a_guest_who_starts_to_play_during_the_search_stays(monkeypatch, prune_after):
    guest, search = new_guest(), actions._pages

    def interrupted(rows):
        for page in search(rows):
            free_board(guest, moves=1)
            yield page

    monkeypatch.setattr(actions, "_pages", interrupted)
    prune_after(91)
    assert exists(guest)


def earned_by(player, now):
    history = history_of(player, now)
    return history, history.races


def test_an_old_free_log_goes_and_all_that_it_earned_stays(ada, time, prune_after):
    attempt = free_board(ada)
    prune_after(89)
    assert attempt.log.exists()
    before = earned_by(ada, time.now)
    prune_after(2)
    assert not attempt.log.exists()
    assert earned_by(ada, time.now) == before
    assert freeplay.begin(ada, catalog.free_tracks()[EASY]) == 1, "she met her board again"
    browser = browser_of(ada)
    for page in ["free", "walkthrough"]:
        assert browser.get(f"/results/{attempt.token}/{page}/").status_code == 200
    assert download(browser)["attempts"][0]["outcome"] == "won"


def test_a_socket_tells_the_same_result_once_the_log_has_gone(ada, prune_after):
    def told(attempt):
        snapshot = take_over(attempt.token, ada).snapshot()
        return snapshot.outcome, snapshot.progress, snapshot.goal, snapshot.score

    lesser = min(climb(ada), climb(ada), key=lambda run: (run.score, -run.pk))
    attempts = [free_board(ada), lesser]
    before = list(map(told, attempts))
    prune_after(91)
    assert not LogEntry.objects.filter(attempt__in=attempts).exists()
    assert list(map(told, attempts)) == before


def test_logs_of_dailies_races_and_unfinished_boards_stay(ada, daily, prune_after):
    solve(ada, daily)
    race([ada, make_account("ben")])
    free_board(ada, moves=2)
    entries = LogEntry.objects.count()
    prune_after(4000)
    assert LogEntry.objects.count() == entries


def test_only_the_best_run_keeps_its_replay(ada, prune_after):
    lesser, best = sorted([climb(ada), climb(ada)], key=lambda run: (run.score, -run.pk))
    prune_after(91)
    rebuild(ada)
    assert BestRun.objects.get().attempt == best
    assert browser_of(ada).get(f"/replays/{best.pk}/").status_code == 200
    assert not lesser.log.exists()

    rulings.remove_result(best)
    prune_after(1)
    assert BestRun.objects.get().points == lesser.score
    assert browser_of(ada).get(f"/replays/{lesser.pk}/").status_code == 404
    assert best.log.exists()


def test_a_closed_room_stays_while_it_is_in_anyones_record(ada, time, prune_after):
    ben, cy, di = map(make_account, ["ben", "cy", "di"])
    rivals, alone, deserted = race([ada, ben]), race([ada]), race([cy, di])
    still_open = race([ben])
    for room in (rivals, alone, deserted):
        close_room(room.pk, time.now)
    for player in (cy, di):
        player.delete()
    before = earned_by(ada, time.now)
    prune_after(29)
    assert Room.objects.count() == 4
    prune_after(2)
    assert set(Room.objects.all()) == {rivals, still_open}
    assert earned_by(ada, time.now) == before
    assert Attempt.objects.filter(player=ada, mode=Mode.RACE).count() == 2


def test_a_backlog_is_cleared_in_many_small_transactions(ada, monkeypatch, prune_after):
    monkeypatch.setattr(actions, "PAGE", 3)
    monkeypatch.setattr(actions, "ENTRIES_PER_TRANSACTION", 1)
    for _ in range(5):
        free_board(ada)
        new_guest()
    with CaptureQueriesContext(connection) as queries:
        prune_after(91)
    assert not LogEntry.objects.exists()
    assert list(Player.objects.all()) == [ada]
    assert sum(q["sql"].startswith('DELETE FROM "attempts_logentry"') for q in queries) == 5
