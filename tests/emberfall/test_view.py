import pytest

from emberfall.game import game
from tests.emberfall.drawing import rows
from tests.emberfall.runs import CLEAR, easy_floor, play, spec, start


def test_the_view_lists_all_that_a_client_needs():
    run = play(start(easy_floor(1, ".S#B..V"), easy_floor(2)), "wind S", "light 1 0")
    assert game.view(run) == {
        "tiles": rows("..#...V F"),
        "monsters": [
            {"id": 0, "kind": "shade", "at": [0, 1]},
            {"id": 1, "kind": "brute", "at": [0, 3]},
        ],
        "wind": "S",
        "torches": 2,
        "undo": [1, 0],
        "lanterns": 3,
        "nightfall": 14,
        "nightfall_budget": 14,
        "torch_budget": 3,
        "floor": 1,
        "stage": 1,
        "floors": 2,
        "score": 0,
        "floor_score": 0,
        "par": 495,
        "turn": 1,
        "phase": "playing",
        "bonus": None,
        "hopeless": False,
        "lost_by": None,
    }


def test_nothing_shown_depends_on_a_later_floor_or_a_par_line():
    one = start(easy_floor(1), easy_floor(2))
    other = start(easy_floor(1) | {"turns": []}, easy_floor(2, ".S#V") | {"par": 1})
    for move in ("light 0 0", "blaze 1"):
        (one, events), (other, other_events) = (played(run, move) for run in (one, other))
        assert (game.view(one), game.glimpse(one)) == (game.view(other), game.glimpse(other))
        assert events == other_events


def played(run, move):
    step = game.apply(run, move)
    return step.state, step.events


def test_a_cleared_floor_keeps_its_summary_until_the_player_goes_on():
    view = game.view(play(start(easy_floor(1), easy_floor(2)), *CLEAR))
    assert (view["phase"], view["floor"], view["bonus"]["total"]) == ("cleared", 1, 395)


def test_a_floor_is_hopeless_once_the_last_flame_is_out():
    run = play(start(easy_floor(1)), "light 4 8", "light 5 8", "light 6 8", "blaze 1")
    assert not game.view(run)["hopeless"]
    assert game.view(play(run, "blaze 2"))["hopeless"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["resign"], "resignation"),
        (["blaze {turn}"] * 12, "nightfall"),
        (["light 1 0", "light 2 0", "light 3 0", "blaze 1"], "lanterns"),
    ],
)
def test_a_lost_run_says_why(moves, cause):
    view = game.view(play(start(easy_floor(1, "....S .V .V .V")), *moves))
    assert (view["phase"], view["lost_by"]) == ("lost", cause)


def test_a_glimpse_draws_monsters_on_the_field():
    assert game.glimpse(play(start(easy_floor(10, "SB~.V")), "blaze 1")) == {
        "rows": rows("S.B.V"),
        "beneath": ".~",
        "floor": 10,
        "wind": "E",
        "lanterns": 3,
    }


def test_a_walkthrough_plays_each_floor_to_its_par():
    first, second = game.walkthrough(spec(easy_floor(1), easy_floor(2)))
    [turn] = second["turns"]
    assert (first["floor"], second["floor"]) == (1, 2)
    assert (turn["light"], turn["after"]["tiles"]) == ([[0, 0]], rows("fF"))
    assert turn["events"][-1]["floor_score"] == second["par"]


def test_a_glimpse_has_the_ground_beneath_a_monster_in_any_row():
    run = play(start(easy_floor(10, "S . . . . . .....V.~B")), "blaze 1")
    assert game.glimpse(run)["beneath"] == ".~"
