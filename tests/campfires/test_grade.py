import pytest
from hypothesis import given

from campfires.engine.fingerprint import orientations
from campfires.engine.grader import Level, grade
from campfires.engine.meadow import Meadow
from tests.campfires import boards


@pytest.mark.parametrize(
    ("board", "level", "answer"),
    [
        (boards.EASY, Level.EASY, boards.EASY_ANSWER),
        (boards.MEDIUM, Level.MEDIUM, boards.MEDIUM_ANSWER),
        (boards.HARD, Level.HARD, boards.HARD_ANSWER),
    ],
)
def test_a_board_has_the_level_of_the_dearest_deduction_it_needs(board, level, answer):
    graded = grade(board)
    assert (graded.level, graded.answer) == (level, answer)


@pytest.mark.parametrize("board", [boards.BEYOND_DEDUCTION, boards.TWO_ANSWERS])
def test_a_board_that_deduction_cannot_finish_has_no_level(board):
    graded = grade(board)
    assert (graded.level, graded.answer) == (None, None)


@boards.quick
@given(boards.proofs())
def test_the_level_does_not_depend_on_the_order_in_which_squares_are_met(proof):
    levels = {grade(Meadow.from_rows(rows)).level for rows in orientations(proof.meadow.rows)}
    assert levels == {proof.grade.level}
