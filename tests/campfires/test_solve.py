from itertools import pairwise, permutations

import pytest
from hypothesis import given

from campfires.engine import sat, search
from campfires.engine.analysis import analyse
from campfires.engine.meadow import BadBoard, Meadow
from tests.campfires.boards import (
    BEYOND_DEDUCTION,
    BEYOND_DEDUCTION_ANSWER,
    HARD,
    HARD_ANSWER,
    NO_ANSWER,
    TWO_ANSWERS,
    meadows,
    quick,
)

either_solver = pytest.mark.parametrize(
    "solve", [search.solve, lambda board: sat.solve(board.rows)], ids=["search", "sat"]
)

# Eleven camps share ten rows. There is no answer, but both solvers must try every way to see it.
PIGEONHOLES = Meadow.from_rows(
    [[column * 11 // 20 for column in range(20)]] * 10
    + [[11 + column * 9 // 20 for column in range(20)]] * 10
)


@either_solver
def test_a_solver_finds_the_only_answer(solve):
    assert solve(HARD) == [HARD_ANSWER]


@either_solver
def test_a_solver_finds_both_answers(solve):
    assert sorted(solve(TWO_ANSWERS)) == [(1, 3, 0, 2), (2, 0, 3, 1)]


@either_solver
def test_a_solver_finds_nothing_where_there_is_no_answer(solve):
    assert solve(NO_ANSWER) == []


@either_solver
def test_a_count_stops_at_two(solve):
    assert len(solve(Meadow.from_rows([[row] * 8 for row in range(8)]))) == 2


@quick
@given(meadows())
def test_the_solvers_agree_with_each_other_and_with_trying_everything(board):
    answers = {
        columns
        for columns in permutations(range(board.size))
        if len(set(map(str.__getitem__, board.rows, columns))) == board.size
        and all(abs(above - below) > 1 for above, below in pairwise(columns))
    }
    for found in search.solve(board), sat.solve(board.rows):
        assert set(found) <= answers
        assert len(set(found)) == min(len(answers), 2)


def test_the_search_answers_when_the_sat_solver_gives_up():
    with pytest.raises(sat.OutOfConflicts):
        sat.solve(BEYOND_DEDUCTION.rows, conflicts=1)
    assert analyse(BEYOND_DEDUCTION, conflicts=1).answer == BEYOND_DEDUCTION_ANSWER


def test_a_board_that_spends_both_budgets_is_refused_rather_than_miscounted():
    with pytest.raises(BadBoard, match="past the limit"):
        analyse(PIGEONHOLES, conflicts=500, nodes=500)
