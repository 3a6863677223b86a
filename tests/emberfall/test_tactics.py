import pytest

from emberfall.engine.tactics import Tactics
from tests.emberfall.drawing import floor_of, turn

E, S = turn("E"), turn("S")


def tactics(drawing, *line):
    return Tactics(floor_of(drawing), line)


@pytest.mark.parametrize(
    ("test", "shown", "not_shown", "line"),
    [
        ("sweeps_a_lane", "..S# ####", "..S# ..#.", (turn("E", (0, 0)), E)),
        ("pens_a_shade", "..S..# #####", "....S# #####", (turn("E", (0, 0)), E, E, E)),
        ("bends_a_front", "...# #BB# ####", "...# #B## #### B", (turn("E", (0, 0)), E, S)),
        ("crosses_ways", "B...B ##.## ##.## ##V", ".B.B ##.## ##.## ##V", (E, turn("N", (0, 2)))),
        ("closes_a_way", "B.....V #######", "B.....V", (turn("N", (0, 4)), turn("N"), E)),
        ("flares_brush", ".* .* . ..S", ".** . . ..S", (turn("E", (0, 0)),)),
    ],
)
def test_each_is_told_from_a_near_miss(test, shown, not_shown, line):
    assert getattr(tactics(shown, *line), test)()
    if test == "crosses_ways":  # These begin a step nearer to one another.
        line = line[1:]
    assert not getattr(tactics(not_shown, *line), test)()


@pytest.mark.parametrize(
    ("drawing", "line", "herds"),
    [
        ("...S", (turn("E", (0, 0)), E, S), True),
        ("...S", (turn("E", (0, 0)), E, E), False),
        ("...S", (E, turn("E", (0, 0)), S), False),
        (". . . . . . ........S", (turn("E", (0, 0)), E, S), False),
    ],
    ids=["all three", "no turn", "two turns of fire", "no shade runs"],
)
def test_herding_takes_three_turns_of_fire_a_running_shade_and_a_turned_wind(drawing, line, herds):
    assert tactics(drawing, *line).herds() is herds
