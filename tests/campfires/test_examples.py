import pytest

from campfires.engine import search
from campfires.engine.deductions import Technique
from campfires.engine.marks import Marks
from campfires.engine.meadow import Meadow
from campfires.engine.squares import gather
from campfires.examples import EXAMPLES, SOLVED
from tests.campfires.boards import marked


def test_the_guide_has_one_example_of_each_deduction():
    assert [example.technique for example in EXAMPLES] == list(Technique)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.technique)
def test_an_example_is_the_engines_next_step_in_a_position_that_can_be_solved(example):
    meadow, marks = marked(example.drawing)
    (answer,) = map(meadow.grid.fires, search.solve(meadow))
    assert example.hint["kind"] == example.technique
    assert not answer & marks.ash
    assert bool(answer & gather(example.hint["settles"])) == (example.technique is Technique.SINGLE)


def test_the_guides_solved_meadow_is_solved():
    meadow = Meadow.from_rows(SOLVED["rows"])
    (answer,) = map(meadow.grid.fires, search.solve(meadow))
    assert Marks(fires=answer).drawn(meadow.size) == SOLVED["marks"]
