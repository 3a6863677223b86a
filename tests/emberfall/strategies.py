"""Arbitrary fields and turns for the property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from emberfall.engine.floor import Floor
from emberfall.engine.grid import DIRECTIONS, HEIGHT, WIDTH, each, gather
from emberfall.engine.rows import read_field

quick = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@st.composite
def floors(draw, most_monsters=8):
    symbols = (
        draw(st.text("BSTH", min_size=1, max_size=most_monsters))
        + "V" * draw(st.integers(1, 3))
        + "#" * draw(st.integers(0, 16))
        + draw(st.text("*~r", max_size=12))
    )
    tiles = "".join(draw(st.permutations(symbols.ljust(WIDTH * HEIGHT, "."))))
    return Floor.begin(
        1, read_field([tiles[at : at + WIDTH] for at in range(0, len(tiles), WIDTH)])
    )


def winds_and_torches(floor):
    lightable = st.sampled_from(list(each(floor.field.lightable)))
    torches = st.sets(lightable, max_size=min(2, floor.torches)).map(gather)
    return st.tuples(st.sampled_from(DIRECTIONS), torches)
