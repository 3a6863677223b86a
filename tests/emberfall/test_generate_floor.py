import pytest

from emberfall.engine.floor import Outcome
from emberfall.engine.generator.depths import band_of, draw_depth, monsters_on
from emberfall.engine.generator.floors import generate_floor
from emberfall.engine.generator.ideas import DESIGNS
from emberfall.engine.generator.recipe import clearing_recipe, clearing_strike
from emberfall.engine.generator.rng import Rng
from emberfall.engine.grid import rings
from emberfall.engine.line import play_line
from emberfall.engine.monsters import Kind
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.review import fingerprint
from emberfall.engine.rows import read_field
from emberfall.engine.tactics import Tactics
from tests.emberfall.drawing import drawn, rows


@pytest.fixture(scope="module", params=[1, 2, 7, 11, 12])
def proved(request):
    return generate_floor(request.param, seed=2026)


def test_monsters_grow_in_number_up_to_eight():
    assert [monsters_on(floor) for floor in range(1, 12)] == [3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8]


def test_pieces_come_one_at_a_time_from_floor_7():
    first = {}
    for number in range(1, 20):
        for seed in range(20):
            depth = draw_depth(rng := Rng(str(seed)), number)
            grounds = [x for x in ("brush", "short_night", "water") if getattr(depth, f"has_{x}")]
            first = dict.fromkeys([*grounds, *depth.draw_kinds(rng)], number) | first
    later = {"brush": 7, "short_night": 8, "troll": 9, "water": 10, "hound": 12}
    assert first == {"brute": 1, "shade": 1, **later}


def test_a_floor_is_well_laid(proved):
    field = proved.floor.field
    marchers = field.held & ~field.held_by(Kind.SHADE)
    assert field.stone
    assert field.villages.bit_count() in (2, 3)
    assert field.held_by(Kind.BRUTE)
    assert field.held_by(Kind.SHADE)
    assert not marchers & ~sum(rings(field.villages, field.walkable)[4:])
    assert (field.held & field.grass).bit_count() == monsters_on(proved.floor.number)


def test_it_has_the_pieces_of_its_depth(proved):
    symbols = set("".join(drawn(proved.floor))) - set(".#VBS")
    assert symbols == set({7: "*", 11: "~T", 12: "H"}.get(proved.floor.number, ""))
    assert (proved.floor.nightfall < 16) == (proved.floor.number == 11)


def test_the_par_line_earns_par_and_keeps_every_lantern_once_stored(proved):
    stored = ProvedFloor.from_json(proved.to_json())
    *_, (end, _) = play_line(stored.floor, stored.par.line)
    assert stored == proved
    assert (end.outcome, end.lanterns, end.score) == (Outcome.CLEARED, 3, proved.par.score)


def test_it_needs_herding_and_shows_its_idea(proved):
    floor, tactics = proved.floor, Tactics(proved.floor, proved.par.line)
    assert clearing_strike(floor) is None
    assert DESIGNS[proved.idea].is_shown_by(tactics)
    assert proved.rating in band_of(floor.number)
    assert floor.number == 1 or (tactics.herds() and clearing_recipe(floor) is None)


def test_a_seed_gives_the_floor_it_always_has():
    assert drawn(generate_floor(1, seed=0).floor) == rows(
        """
        ..V..V...
        V........
        ...#S#...
        ..#S#....
        #.#.#....
        #.#.#....
        ....B....
        """
    )


def test_a_mirror_image_is_the_same_puzzle():
    def of(text):
        return fingerprint([read_field(text)])

    field = rows("B#.V S")
    assert of(field) == of(field[::-1]) == of([row[::-1] for row in field])
    assert of(field) != of(rows("S#.V B"))
