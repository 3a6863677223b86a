import pytest

from hub import catalog
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.actions import abandon
from hub.attempts.models import Attempt
from hub.dailies.calendar import DAY
from hub.freeplay.actions import begin_on
from hub.puzzles.models import Use
from hub.races.actions import seats
from hub.races.actions.start import COUNTDOWN, open_race
from hub.races.ghosts import recording_of
from hub.races.models import RaceKind
from tests.support.factories import EASY, browser_of, make_account, make_puzzle, play_through
from tests.support.playing import quick_race, race, start_quick_race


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


def statuses(attempt, *viewers):
    return [status(viewer, attempt) for viewer in viewers]


def page(viewer, attempt, query=""):
    return browser_of(viewer).get(f"/replays/{attempt.pk}/{query}")


def free_board(player, puzzle=None):
    return begin_on(player, catalog.free_tracks()[EASY], puzzle or make_puzzle(use=Use.FREE))


@pytest.fixture
def bo(db):
    return make_account("bo")


@pytest.fixture
def cy(db):
    return make_account("cy")


def test_a_free_board_is_replayed_by_its_player_alone_once_it_has_ended(ada, bo, time):
    attempt = play_through(free_board(ada), ["ash 1"])
    assert status(ada, attempt) == 404
    abandon(attempt.pk, time.now)
    play_through(free_board(bo, attempt.puzzle), attempt.puzzle.line)
    assert statuses(attempt, ada, bo, None) == [200, 404, 404]


def test_an_attempt_with_no_moves_says_so_to_its_player(played, ada):
    assert "Nothing to replay" in page(ada, played(ada, 3)).text


def test_a_private_race_is_replayed_by_those_in_it_who_may_see_its_answer(ada, bo, cy, time):
    room = race([ada, bo], finishers=1)
    seats.join(room.pk, cy, "Cy", time.now)
    won, going = (lane.attempt for lane in room.race.lanes.all())
    assert statuses(won, ada, bo, cy, None) == [200, 404, 404, 404]
    assert status(ada, play_through(going, ["ash 1"])) == 404
    abandon(going.pk, time.now)
    assert statuses(going, ada, bo) == [200, 403]
    assert "within 5 minutes" in page(bo, won).text
    time.now += DAY
    assert statuses(won, ada, bo, cy, None) == [200, 200, 404, 404]


def test_a_challenge_is_replayed_by_both_its_sides_and_not_by_another_challenger(ada, bo, cy, time):
    set_by = free_board(ada)
    play_through(set_by, set_by.puzzle.line)

    def take_up(player):
        room = seats.create_room(player, "Friend", EASY, time.now)
        terms = {"kind": RaceKind.CHALLENGE, "ghosts": [recording_of(set_by)]}
        raced = open_race(room, set_by.puzzle, list(room.seats.all()), time.now, **terms)
        room.save()
        time.now += COUNTDOWN
        assert status(player, set_by) == 404
        return play_through(raced.lanes.get().attempt, set_by.puzzle.line)

    answer, _ = take_up(bo), take_up(cy)
    assert statuses(set_by, bo, cy, None) == [200, 200, 404]
    assert statuses(answer, ada, bo, cy, None) == [200, 200, 404, 404]


class TestAQuickMatch:
    @pytest.fixture
    def run(self, ada):
        return quick_race(ada).attempt

    def retire(self, run, time):
        time.now = run.puzzle.secret_until

    def test_its_runs_are_public_once_its_board_is_retired(self, run, ada, bo, time):
        assert statuses(run, ada, bo, None) == [200, 403, 403]
        assert f"{run.puzzle.secret_until:%H:%M} UTC" in page(None, run).text
        self.retire(run, time)
        assert statuses(run, ada, bo, None) == [200, 200, 200]

    def test_a_recording_is_replayed_by_its_rival_only_after_a_solve(self, run, ada, bo):
        raced = start_quick_race(bo)
        assert run.pk in raced.ghosts.values_list("attempt", flat=True)
        assert status(bo, run) == 403
        later = play_through(raced.lanes.get().attempt, run.puzzle.line, ms=30_000)
        assert [status(bo, run), status(ada, later)] == [200, 403]

    def test_a_scored_run_is_kept_even_from_its_player_until_then(self, ada, time):
        run = quick_race(ada, track="emberfall/floor").attempt
        time.now += DAY / 24
        assert status(ada, run) == 403
        self.retire(run, time)
        assert status(ada, run) == 200

    @pytest.mark.parametrize("ruling", ["removed_at", "held_at", "ban"])
    def test_a_run_that_staff_have_struck_out_is_never_public(self, run, bo, ruling, time):
        if ruling == "ban":
            Player.objects.filter(pk=run.player_id).update(is_active=False)
        else:
            Attempt.objects.filter(pk=run.pk).update(**{ruling: time.now})
        self.retire(run, time)
        assert statuses(run, bo, None) == [404, 404]


class TestAlongside:
    def shown(self, viewer, attempt, query=""):
        context = page(viewer, attempt, query).context
        assert bool(context["replay"]["beside"]) == (len(context["runs"]) == 2)
        return [run["name"] for run in context["runs"]], [x["name"] for x in context["others"]]

    def test_it_is_the_viewers_own_run_unless_they_choose_another_or_none(
        self, played, ada, bo, cy
    ):
        mine, his, hers = played(ada, 0, 30), played(bo, 0, 20), played(cy, 0, 10)
        assert self.shown(ada, his) == (["bo", "You"], ["cy"])
        assert self.shown(ada, his, f"?with={hers.pk}") == (["bo", "cy"], ["You"])
        assert self.shown(ada, his, "?with=") == (["bo"], ["You", "cy"])
        assert self.shown(ada, mine) == (["You"], ["cy", "bo"])

    def test_it_is_never_a_run_that_could_not_be_replayed_or_on_another_puzzle(self, played, ada):
        mine = played(ada, 0, 30)
        for other in played(create_guest(), 0, 20).pk, played(ada, 1, 20).pk, "٣" * 30, "²", -1:
            assert self.shown(ada, mine, f"?with={other}") == (["You"], [])

    def test_a_guest_goes_by_the_name_that_they_raced_under(self, ada):
        mine = race([ada, create_guest()]).race.lanes.first().attempt
        assert self.shown(ada, mine) == (["You"], ["Racer 2"])
