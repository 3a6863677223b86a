from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberfall.engine.blaze import blaze
from emberfall.engine.floor import Outcome
from emberfall.engine.line import Turn, play_turn
from emberfall.engine.views import view_floor
from tests.emberfall.drawing import drawn, floor_of, rows
from tests.emberfall.strategies import floors, quick, winds_and_torches

TURNS = {
    "fire walks downwind and leaves ash": ("fF..#S", "xfF.#.S"),
    "stone and ash stop the fire": ("F#Fx.S", "f#fx..S"),
    "a ruin burns": ("Fr.S", "fF..S"),
    "fire does not wrap round the edge": ("B.......F", "B.......f"),
    "a brute prefers east to south": ("B. .. ..V", ".B .. ..V"),
    "a brute goes round a monster in its way": ("BS .. ..V", ".S B. ..V"),
    "a brute waits behind a monster": ("BS.V", "BS.V"),
    "a brute goes round ash": ("Bx.V", ".x.V B"),
    "a brute with no way waits": ("Bx.V #", "Bx.V #"),
    "a brute follows one that moved before it": ("V..BB", "V.BB."),
    "a brute waits for one that moves after it": ("BB..V", "B.B.V"),
    "a brute turns from a village ruined this turn": ("BV.B...V", ".B..B..V"),
    "a shade stays where there is no fire": (".S", ".S"),
    "a shade flees north before any other way": (".... F#S.", "..S. f#.."),
    "a shade stays when no step gains": ("F#S.F ..#", "f#S.fF ..#"),
    "a shade enters neither village nor ash": ("F#SV ..x", "f#SV ..x"),
    "a shade enters a ruin": ("F#Sr", "f#.S"),
}


@pytest.mark.parametrize(("before", "after"), TURNS.values(), ids=TURNS)
def test_a_turn_under_an_east_wind(before, after):
    assert drawn(blaze(floor_of(before)).floor) == rows(after)


def test_events_come_in_the_order_that_things_happen():
    floor = floor_of(
        """
        FS.....FV
        .........
        F.B......
        #.#......
        #V#...BV.
        """,
        number=2,
    )
    floor = floor.light(3, 1)
    _, events = blaze(floor)
    assert [(event["type"], event.get("id")) for event in events] == [
        ("spread", None),
        ("village_caught", None),
        ("kill", 0),
        ("step", 1),
        ("kill", 1),
        ("step", 2),
        ("village_ruined", 2),
        ("outcome", None),
    ]
    assert [event["points"] for event in events if event["type"] == "kill"] == [200, 400]
    assert [event["lanterns"] for event in events if "lanterns" in event] == [2, 1, 1]


def test_a_cleared_floor_itemises_its_bonus():
    floor, events = blaze(floor_of("FS..V"))
    assert [(item["name"], item["points"]) for item in events[-2]["items"]] == [
        ("torches", 180),
        ("villages", 40),
        ("nightfall", 275),
    ]
    assert floor.score == 100 + events[-2]["total"] == 595


def test_lanterns_stop_at_none_and_outweigh_the_last_kill():
    floor, _ = blaze(floor_of("FV FV FS", lanterns=1))
    assert (floor.lanterns, floor.outcome, floor.score) == (0, Outcome.LOST, 100)


@pytest.mark.parametrize(("drawing", "outcome"), [("FS", "cleared"), (".S", "lost")])
def test_the_last_turn_before_nightfall_still_counts(drawing, outcome):
    assert blaze(replace(floor_of(drawing), nightfall=1)).floor.outcome == outcome


@quick
@given(floors(), st.data())
def test_the_events_alone_lead_from_one_view_to_the_next(floor, data):
    shown = view_floor(floor)
    tiles = [list(row) for row in shown["tiles"]]
    monsters = {monster["id"]: monster for monster in shown["monsters"]}
    while floor.outcome is Outcome.PLAYING and not floor.hopeless:
        wind, lit = data.draw(winds_and_torches(floor))
        floor, events = play_turn(floor, Turn.lighting(lit, wind))
        for event in events:
            animate(event, tiles, monsters)
        shown = view_floor(floor)
        assert ["".join(row) for row in tiles] == shown["tiles"]
        assert list(monsters.values()) == shown["monsters"]


def animate(event, tiles, monsters):
    match event:
        case {"type": "spread"}:
            for key, symbol in (("fresh", "F"), ("dying", "f"), ("ash", "x")):
                for row, column in event[key]:
                    tiles[row][column] = symbol
        case {"type": "village_ruined", "at": [row, column]}:
            tiles[row][column] = "r"
        case {"type": "stamp", "at": [row, column]}:
            tiles[row][column] = "x"
        case {"type": "step"}:
            monsters[event["id"]]["at"] = event["to"]
        case {"type": "kill"}:
            del monsters[event["id"]]
