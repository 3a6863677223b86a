import pytest

from emberfall.engine.errors import Malformed
from emberfall.engine.rows import draw_field, draw_ground, read_field
from tests.emberfall.drawing import rows


def test_every_symbol_survives_reading_and_drawing():
    assert draw_field(read_field(rows(".#VrFfxBS"))) == rows(".#VrFfxBS")


def test_monsters_stand_on_grass():
    assert draw_ground(read_field(rows("B#S"))) == rows(".#.")


def test_monsters_are_numbered_in_reading_order():
    monsters = read_field(rows("..S.B B")).monsters
    assert [(m.id, m.kind) for m in monsters] == [(0, "shade"), (1, "brute"), (2, "brute")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rows("B")[:6], "7 rows, not 6"),
        (rows("B .........."), "Row 1 has 10 tiles"),
        (rows("B ..?"), r"Tile \[1, 2\] is '\?'"),
    ],
)
def test_a_malformed_field_says_where_it_is_wrong(text, message):
    with pytest.raises(Malformed, match=message):
        read_field(text)
