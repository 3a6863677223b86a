import pytest

from campfires.engine.fingerprint import fingerprint, orientations
from tests.campfires.boards import meadow

BOARD = meadow("ABBB AABC DDCC DDCC")


@pytest.mark.parametrize(
    "drawing",
    ["DDAA DDAB CCBB CCCB", "BBBA CBAA CCDD CCDD", "zyyy zzyx wwxx wwxx"],
    ids=["turned", "mirrored", "relettered"],
)
def test_a_board_keeps_its_fingerprint_when(drawing):
    assert fingerprint(meadow(drawing)) == fingerprint(BOARD)


def test_a_lopsided_board_has_eight_orientations():
    assert len({tuple(rows) for rows in orientations(BOARD.rows)}) == 8


def test_moving_one_square_changes_the_fingerprint():
    assert fingerprint(meadow("ABBB AABB DDCC DDCC")) != fingerprint(BOARD)
