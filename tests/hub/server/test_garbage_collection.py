import gc
import weakref
from itertools import count

import pytest

from hub.server import daphne_safety
from hub.server.daphne_safety import GarbageCollector


class Tangle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    ("closed", "still_open", "cpu_seconds", "is_freed"),
    [
        (49, 0, 0, False),
        (50, 0, 0, True),
        (499, 1000, 2, False),
        (500, 1000, 2, True),
        (1999, 1000, 4, False),
        (2000, 1000, 4, True),
    ],
)
def test_garbage_is_freed_once_enough_sockets_have_closed_and_later_in_a_busy_process(
    closed, still_open, cpu_seconds, is_freed, monkeypatch
):
    monkeypatch.setattr(daphne_safety, "process_time", count(step=cpu_seconds).__next__)
    collector, garbage = GarbageCollector(), weakref.ref(Tangle())
    for _ in range(closed):
        collector.note_closed()
    collector.look(still_open)
    assert (garbage() is None) == is_freed

    later = weakref.ref(Tangle())
    collector.look(still_open)
    assert later() is not None
