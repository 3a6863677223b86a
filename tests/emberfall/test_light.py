import pytest

from emberfall.engine.blaze import blaze
from hub.protocol import IllegalMove
from tests.emberfall.drawing import drawn, floor_of, rows


def test_a_torch_makes_a_fresh_flame():
    floor = floor_of("..S").light(0, 0)
    assert (drawn(floor), floor.torches) == (rows("F.S"), 2)


@pytest.mark.parametrize(
    ("column", "cause"),
    list(enumerate(["monster", "stone", "village", "ruin", "burning", "burning", "ash"])),
)
def test_only_empty_grass_can_be_lit(column, cause):
    with pytest.raises(IllegalMove, match=cause):
        floor_of("S#VrFfx").light(0, column)


@pytest.mark.parametrize("place", [(-1, 0), (0, -1), (7, 0), (0, 9), (0, 10)])
def test_nothing_off_the_field_can_be_lit(place):
    with pytest.raises(IllegalMove, match="off the field"):
        floor_of("S").light(*place)


def test_torches_run_out():
    with pytest.raises(IllegalMove, match="No torch is left"):
        floor_of("S").light(1, 0).light(1, 1).light(1, 2).light(1, 3)


@pytest.mark.parametrize(("monsters", "torches", "nightfall"), [(4, 3, 18), (5, 4, 20)])
def test_torches_and_nightfall_follow_from_the_monsters(monsters, torches, nightfall):
    floor = floor_of("S" * monsters)
    assert (floor.torches, floor.nightfall) == (torches, nightfall)


def test_undo_takes_back_the_last_torch():
    floor = floor_of("...S").light(0, 0).light(0, 1).undo()
    assert (drawn(floor), floor.torches) == (rows("F..S"), 2)


def test_a_second_undo_needs_another_torch():
    floor = floor_of("...S").light(0, 0).light(0, 1).undo()
    with pytest.raises(IllegalMove, match="no torch to take back"):
        floor.undo()
    assert floor.light(0, 2).undo() == floor


def test_a_resolved_turn_cannot_be_undone():
    with pytest.raises(IllegalMove, match="no torch to take back"):
        blaze(floor_of("...S").light(0, 0)).floor.undo()
