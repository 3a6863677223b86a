from hypothesis import given
from hypothesis import strategies as st

from emberfall.engine.floor import Outcome
from emberfall.engine.line import Par, Turn, play_line, play_turn
from emberfall.engine.search.beam import WIDEST_NODE, find_par
from emberfall.engine.search.model import DEAD, Model
from tests.emberfall.drawing import floor_of
from tests.emberfall.strategies import floors, quick, winds_and_torches

SCATTERED = """
    ......#.B
    ..V......
    S...V....
    ####.##.#
    ........B
    .B.....#.
    ...S#...#
"""


def test_the_search_waits_and_burns_scattered_monsters_in_one_turn():
    floor = floor_of(SCATTERED, number=3)
    *early, last = play_line(floor, find_par(floor, 40_000).line)
    assert early
    assert len(last.killed) == 5


def test_a_floor_that_cannot_be_cleared_has_no_par():
    assert find_par(floor_of("S# #"), 2_000) is None


def test_a_line_that_costs_a_lantern_is_no_par():
    assert find_par(floor_of("BV #"), 2_000) is None


def test_a_known_line_is_kept_unless_it_is_beaten():
    floor = floor_of(".S")
    unbeatable = Par(10_000, ())
    assert find_par(floor, 2_000, known=unbeatable) is unbeatable
    assert find_par(floor, 2_000, known=Par(1, ())).score == 495


def test_the_search_stops_at_its_budget(monkeypatch):
    played = []
    play = Model.play
    monkeypatch.setattr(Model, "play", lambda *turn: played.append(turn) or play(*turn))
    find_par(floor_of(SCATTERED), 3_000)
    assert 1_000 < len(played) <= 3_000 + WIDEST_NODE


@quick
@given(floors(most_monsters=4))
def test_a_par_is_what_its_line_earns_under_the_rules(floor):
    if par := find_par(floor, 600):
        *_, (end, _) = play_line(floor, par.line)
        assert (end.outcome, end.lanterns, end.score) == (Outcome.CLEARED, 3, par.score)


@quick
@given(floors(), st.data())
def test_the_fast_model_agrees_with_the_rules(floor, data):
    model = Model(floor)
    node = model.root
    while node and floor.outcome is Outcome.PLAYING:
        wind, lit = data.draw(winds_and_torches(floor))
        node = model.play(node, wind, lit)
        floor, _ = play_turn(floor, Turn.lighting(lit, wind))
        bonus = floor.bonus.total if floor.bonus else 0
        expected = Model(floor).root._replace(score=floor.score - bonus)
        living = node and node._replace(monsters=tuple(x for x in node.monsters if x != DEAD))
        assert living == (expected if floor.lanterns == 3 else None)
