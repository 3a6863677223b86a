"""What the desk relies on, checked for every installed game that reads and writes board files."""

import json

import pytest
from django.template.loader import get_template
from hypothesis import given, settings
from hypothesis import strategies as st

from hub import catalog
from hub.protocol import Portable, Proved, Unfit, UnreadableFile
from tests.support.factories import generated

TRACKS = {
    key: each for key, each in catalog.daily_tracks().items() if isinstance(each.game, Portable)
}


@pytest.fixture(params=TRACKS, scope="module")
def track(request):
    return TRACKS[request.param]


@pytest.fixture(scope="module")
def puzzle(track):
    return generated(track.game.slug, track.level, 0)


def test_an_exported_puzzle_is_read_and_proved_as_the_same_puzzle(track, puzzle):
    [reading] = track.game.read(track.game.export(puzzle.spec).encode())
    verdict = track.game.prove(json.loads(json.dumps(reading.board)))
    assert verdict == Proved(puzzle, track.level, str(track.blurb))


def test_an_empty_file_is_unreadable(track):
    with pytest.raises(UnreadableFile, match=r"\w"):
        track.game.read(b"")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data())
def test_a_damaged_file_is_proved_or_refused_with_a_reason(track, puzzle, data):
    game = track.game
    file = bytearray(game.export(puzzle.spec).encode())
    file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.sampled_from(b"01v/\n\0\xff"))
    try:
        readings = game.read(bytes(file))
    except UnreadableFile as error:
        readings = []
        assert str(error)  # noqa: PT017
    for reading in readings:
        assert bool(reading.board) != bool(reading.fault)
        if reading.board and isinstance(verdict := game.prove(reading.board), Unfit):
            assert verdict.reason
            if verdict.evidence:
                assert get_template(f"{game.slug}/unfit.html").render(
                    {"evidence": verdict.evidence}
                )
