import pytest

from hub import catalog, clock
from hub.dailies.actions import begin
from hub.dailies.calendar import DAY
from hub.dailies.streaks import streaks_of
from hub.freeplay.actions import begin_on
from hub.operations import actions
from hub.puzzles.models import Use
from leaderboards.models import BestRun, Score
from tests.hub.desk.staff import logged
from tests.support.factories import EASY, browser_of, make_puzzle, play_through, solve


@pytest.fixture
def address(ada, daily):
    return f"/admin/results/{solve(ada, daily, 1000).pk}/"


def is_shown(moderator, address):
    page = browser_of(moderator).get(address)
    assert ('id="replay"' in page.text) != ("You can still play this Daily" in page.text)
    return 'id="replay"' in page.text


def is_listed(attempt):
    return Score.objects.get(attempt=attempt).listed


def test_a_moderator_who_plays_first_is_ranked_and_sees_the_replay(moderator, daily, address):
    assert not is_shown(moderator, address)
    own = solve(moderator, daily)
    assert is_shown(moderator, address)
    browser_of(moderator).post(f"{address}watch/")
    assert is_listed(own)
    assert logged() == []


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_moderator_who_watches_first_keeps_the_streak_but_no_rank(
    moderator, daily, address, has_begun
):
    if has_begun:
        begin(moderator, daily, clock.now())
    assert not is_shown(moderator, address)
    browser_of(moderator).post(f"{address}watch/")
    assert is_shown(moderator, address)
    assert not is_listed(solve(moderator, daily))
    assert streaks_of(moderator, clock.now())[EASY].current == 1
    assert [what for _, what, *_ in logged()] == ["Gave up their own rank to watch"]


def test_after_midnight_only_one_who_is_still_playing_is_asked(
    moderator, owner, daily, address, time
):
    begin(moderator, daily, time.now)
    time.advance(hours=12, minutes=30)
    assert (is_shown(moderator, address), is_shown(owner, address)) == (False, True)
    time.advance(hours=1)
    assert is_shown(moderator, address)


def test_a_run_whose_moves_were_pruned_has_nothing_to_replay(moderator, ada, time):
    puzzle = make_puzzle("emberfall", "floor-1", Use.FREE)
    run = begin_on(ada, catalog.free_tracks()["emberfall/climb"], puzzle)
    play_through(run, [*puzzle.line, "resign"], ms=60_000)
    BestRun.objects.all().delete()  # As a better run does.
    actions.prune(time.now + actions.LOG_KEPT + DAY)
    assert "nothing to replay" in browser_of(moderator).get(f"/admin/results/{run.pk}/").text
