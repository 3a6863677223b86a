from campfires.game import game
from hub.protocol import Options
from tests.campfires.boards import MEDIUM, played


def test_the_view_lists_the_meadow_the_marks_and_what_undo_restores():
    assert game.view(played("ash 2 1", "fire 2", "fire 9", "undo", "clear", hints=3)) == {
        "rows": list(MEDIUM.rows),
        "marks": "." * 25,
        "undo": [[[1, "."], [2, "."]], [[2, "x"]], [[1, "x"], [2, "F"]]],
        "hints_left": 3,
        "hint": None,
    }


def test_nothing_shown_depends_on_the_answer():
    moves = "fire 0", "ash 7", "fire 13"
    state, other = played(*moves), played(*moves, answer=(4, 2, 0, 3, 1))
    assert game.view(state) == game.view(other)
    assert game.standing(state) == game.standing(other)


def test_a_spectator_sees_the_marks_alone():
    assert game.glimpse(played("fire 0", "ash 1")) == {"marks": "Fx" + "." * 23}


def test_a_long_history_is_cut_short_at_its_old_end():
    state = game.start(game.generate("hard", 1).spec, Options())
    for move in [*[f"ash {' '.join(map(str, range(100)))}", "clear"] * 40, "fire 7"]:
        state = game.apply(state, move).state
    undo = game.view(state)["undo"]
    assert (len(undo), undo[-1]) == (50, [[7, "."]])
