import pytest

from emberfall.game import game
from hub.protocol import IllegalMove, Standing, Status
from tests.emberfall.runs import CLEAR, easy_floor, play, spec, start

CLIMB = start(easy_floor(1, ".S .V"), endless=True)
CLEARED = play(CLIMB, "light 1 0", *CLEAR)
WAITING = play(CLEARED, "next")


def test_a_climb_waits_for_a_floor_only_once_the_player_goes_on():
    assert [game.next_level(run) for run in (CLIMB, CLEARED, WAITING)] == [None, None, "floor-2"]


def test_a_climb_knows_its_upcoming_floor_from_the_start():
    assert {game.upcoming_level(run) for run in (CLIMB, CLEARED, WAITING)} == {"floor-2"}


@pytest.mark.parametrize("run", [play(WAITING, "resign"), start(easy_floor(1), easy_floor(2))])
def test_only_an_open_climb_wants_floors(run):
    assert (game.next_level(run), game.upcoming_level(run)) == (None, None)


def test_a_dealt_floor_carries_on_the_climb():
    run = game.deal(WAITING, spec(easy_floor(2), endless=True)).state
    assert (game.view(run)["floor"], game.view(run)["lanterns"]) == (2, 2)
    assert game.standing(run) == Standing(Status.PLAYING, progress=1, goal=2, score=435)


def test_a_climb_is_never_won():
    assert game.standing(CLEARED).status is game.standing(WAITING).status is Status.PLAYING


@pytest.mark.parametrize(("run", "number"), [(CLIMB, 2), (CLEARED, 2), (WAITING, 3)])
def test_only_the_floor_waited_for_can_be_dealt(run, number):
    with pytest.raises(IllegalMove, match="waiting for"):
        game.deal(run, spec(easy_floor(number), endless=True))


def test_going_on_twice_is_refused():
    with pytest.raises(IllegalMove, match="on its way"):
        play(WAITING, "next")
