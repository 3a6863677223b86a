import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberfall.engine.field import Kind
from emberfall.engine.floor import Outcome
from emberfall.engine.generator.first_turn import clearing_first_turn
from emberfall.engine.generator.floors import generate_floor
from emberfall.engine.generator.layout import lay_out, monsters_on
from emberfall.engine.generator.rng import Rng
from emberfall.engine.grid import rings
from emberfall.engine.line import play_line
from emberfall.engine.review import fingerprint
from emberfall.engine.rows import read_field
from emberfall.engine.scoring import stack_points
from tests.emberfall.drawing import drawn, rows
from tests.emberfall.strategies import quick


@pytest.fixture(scope="module", params=[1, 2, 3, 6, 7, 9, 40])
def proved(request):
    return generate_floor(request.param, seed=2026)


def assert_well_laid(field):
    brutes = field.held_by(Kind.BRUTE)
    four_steps_or_more = sum(rings(field.villages, field.walkable)[4:])
    assert field.stone
    assert field.villages.bit_count() in (2, 3)
    assert brutes
    assert field.held_by(Kind.SHADE)
    assert brutes & four_steps_or_more == brutes
    assert field.held & field.grass == field.held


def test_monsters_grow_in_number_up_to_eight():
    assert [monsters_on(floor) for floor in range(1, 12)] == [3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8]


@quick
@given(st.integers(), st.integers(3, 8))
def test_every_layout_is_well_laid(seed, monsters):
    field = lay_out(Rng(str(seed)), monsters)
    assert_well_laid(field)
    assert field.held.bit_count() == monsters


def test_a_floor_is_still_well_laid_once_its_finale_is_staged(proved):
    assert_well_laid(proved.floor.field)
    assert proved.floor.field.held.bit_count() == monsters_on(proved.floor.number)


def test_the_par_line_earns_par_and_keeps_every_lantern(proved):
    *_, (end, _) = play_line(proved.floor, proved.par.line)
    assert (end.outcome, end.lanterns, end.score) == (Outcome.CLEARED, 3, proved.par.score)


def test_no_floor_is_over_at_once(proved):
    assert clearing_first_turn(proved.floor) is None
    assert len(proved.par.line) >= (2 if proved.floor.number == 1 else 3)


def test_par_is_more_than_burning_every_monster_at_once(proved):
    floor = proved.floor
    assert proved.par.score > stack_points(floor.number, len(floor.field.monsters))


def test_a_seed_gives_the_floor_it_always_has():
    assert drawn(generate_floor(1, seed=0).floor) == rows(
        """
        ..V...V..
        ....V.#..
        #.....#..
        S.#...#..
        ..#.....#
        ..#.....S
        ........B
        """
    )


def test_a_mirror_image_is_the_same_puzzle():
    def of(text):
        return fingerprint([read_field(text)])

    field = rows("B#.V S")
    assert of(field) == of(field[::-1]) == of([row[::-1] for row in field])
    assert of(field) != of(rows("S#.V B"))
