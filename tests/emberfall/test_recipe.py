from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from emberfall.engine.floor import Outcome
from emberfall.engine.generator.recipe import clearing_recipe, clearing_strike, largest_strike
from emberfall.engine.grid import DIRECTIONS, each, gather
from emberfall.engine.line import Turn, play_line, play_turn
from tests.emberfall.drawing import floor_of, turn
from tests.emberfall.strategies import quick


def test_monsters_in_the_open_fall_to_a_torch_each():
    assert clearing_strike(floor_of(". .S.S.S")) == turn("N", (2, 1), (2, 3), (2, 5))


def test_shades_sheltered_from_different_winds_cannot_all_be_reached():
    assert clearing_strike(floor_of("S... ...S# ...#")) is None


def test_one_torch_takes_brutes_whose_ways_meet():
    floor = floor_of(
        """
        #B#.S.S
        B.B....
        #.#....
        #V#....
        """
    )
    assert clearing_strike(floor) == turn("N", (1, 1), (1, 4), (1, 6))


def test_a_clear_counts_even_if_it_costs_a_lantern():
    # The brute can be reached only by burning its village, which turns it about.
    floor = floor_of(
        """
        .VB.#.S#
        ###.####
        ###.####
        ###V####
        """
    )
    after, _ = play_turn(floor, clearing_strike(floor))
    assert (after.outcome, after.lanterns) == (Outcome.CLEARED, 2)


def test_passing_until_the_brutes_have_gathered_is_found():
    floor = floor_of("B.....B## ###.##### ###.##### ###.##### ###V##### ######### .S#.S####")
    assert clearing_strike(floor) is None
    *_, (end, _) = play_line(floor, line := clearing_recipe(floor))
    assert end.outcome is Outcome.CLEARED
    assert not any(turn.light for turn in line[:-1])


def test_no_amount_of_passing_brings_sheltered_shades_into_reach():
    assert clearing_recipe(floor_of("S... ...S# ...# . . . B.......V")) is None


@settings(quick, max_examples=60)
@given(st.sampled_from(["BBBSVV#.........", "BHTSVV#**~......"]).flatmap(st.permutations))
def test_the_proof_agrees_with_trying_every_first_turn(tiles):
    # A walled yard keeps the number of turns small enough to try them all.
    yard = ["".join(tiles[at : at + 4]) + "#####" for at in range(0, 16, 4)]
    floor = floor_of(" ".join(yard + ["#########"] * 3))
    clearable = any(
        play_turn(floor, Turn.lighting(gather(lit), wind)).floor.outcome is Outcome.CLEARED
        for wind in DIRECTIONS
        for torches in range(floor.torches + 1)
        for lit in combinations(each(floor.field.lightable), torches)
    )
    assert (clearing_strike(floor) is not None) == clearable


def test_the_largest_strike_waits_for_brutes_to_meet_and_misses_a_sheltered_shade():
    floor = floor_of("B.....B## ###.##### ###.##### ###.##### ###V##### ######### .S#S.#.S#")
    assert largest_strike(floor) == 4
