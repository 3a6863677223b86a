import pytest

from campfires.engine.meadow import BadBoard
from campfires.engine.squares import each, gather
from tests.campfires.boards import MEDIUM, meadow


def test_camps_are_lettered_in_reading_order():
    assert meadow("zzyy zxxy wwxy wwww").rows == ("AABB", "ACCB", "DDCB", "DDDD")


def test_a_fire_rules_out_its_row_column_camp_and_neighbours():
    ruled_out = MEDIUM.ruled_out_by(1 << 4)
    assert list(each(ruled_out)) == [0, 1, 2, 3, 8, 9, 13, 14, 18, 19, 24]


@pytest.mark.parametrize(
    "fires",
    [(0, 4), (0, 20), (3, 19), (7, 11)],
    ids=["a row", "a column", "a camp", "a corner"],
)
def test_fires_conflict_when_they_share(fires):
    assert MEDIUM.conflicts(gather(fires)) == gather(fires)


@pytest.mark.parametrize("fires", [(0, 12), (4, 5)], ids=["a long diagonal", "the meadow's edge"])
def test_fires_do_not_conflict_across(fires):
    assert MEDIUM.conflicts(gather(fires)) == 0


def test_a_camp_joined_only_at_a_corner_is_in_pieces():
    assert MEDIUM.connected
    assert not meadow("ABBB BABB CCCC DDDD").connected


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("AABB AAB CCDD CCDD", "every row of a 4×4 board must be 4 long"),
        ("AABB AABB CCCC CCCC", "needs 4 camps, not 3"),
        ("AAB ACB CCB", "from 4×4 to 20×20, not 3×3"),
    ],
)
def test_what_is_not_a_board_is_refused(drawing, cause):
    with pytest.raises(BadBoard, match=cause):
        meadow(drawing)
