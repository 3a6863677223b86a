import pytest

from emberfall.engine.line import play_line, play_turn
from hub.protocol import IllegalMove
from tests.emberfall.drawing import drawn, floor_of, rows, turn

PASS = turn("E")


@pytest.mark.parametrize(
    ("before", "turns", "after"),
    [
        pytest.param(". .* F* .* .S ..S", [PASS], ".F .F fF .F .F ...S", id="brush flares across"),
        pytest.param(
            "F**. . . . . . ........S", [PASS], "fF*. .F . . . . ........S", id="but not downwind"
        ),
        pytest.param(".# F* .~ .* S", [PASS], ".# fF .~ .* . S", id="nor past stone or water"),
        pytest.param("F~. . . . . . ........S", [PASS] * 2, "x~. . . . . . ........S", id="water"),
        pytest.param("F.S~ ####", [turn("W")], "f.S~ ####", id="a shade keeps out of water"),
        pytest.param("F.S* ####", [turn("W")], "f..S ####", id="and not out of brush"),
        pytest.param("B~.V ####", [PASS] * 2, ".~BV ####", id="a brute wades"),
        pytest.param("B~..V .#### F", [turn("W")], ".B..V .#### f", id="and stands in it"),
        pytest.param("TF..V #####", [turn("N")] * 2, ".xT.V #####", id="a troll stamps"),
        pytest.param("BTF.V #####", [turn("N")] * 2, "B.xTV #####", id="which bars a brute"),
        pytest.param("TF..V #####", [turn("W")], "Ff..V #####", id="fire kills a troll"),
        pytest.param(
            "Hx..V ##### Bx..V #####", [PASS] * 2, ".xH.V ##### Bx..V #####", id="a hound"
        ),
        pytest.param("HF..V #####", [turn("N")], ".f..V #####", id="fire kills a hound"),
    ],
)
def test_a_piece_changes_the_field_as_the_manual_says(before, turns, after):
    *_, (floor, _) = play_line(floor_of(before), turns)
    assert drawn(floor) == rows(after)


def test_a_flare_that_reaches_a_village_costs_a_lantern():
    assert play_turn(floor_of("F* .V ..S"), PASS).floor.lanterns == 2


def test_a_shade_flees_only_from_flames_that_a_troll_has_left():
    floor, events = play_turn(floor_of("TF.V #### ..S"), turn("N"))
    assert [event["type"] for event in events] == ["spread", "step", "stamp", "outcome"]
    assert drawn(floor)[2] == "..S......"


@pytest.mark.parametrize(("symbol", "name"), [("*", "brush"), ("~", "water")])
def test_a_torch_lights_neither_ground(symbol, name):
    with pytest.raises(IllegalMove, match=f"it is {name}"):
        floor_of(f"{symbol}S").light(0, 0)
