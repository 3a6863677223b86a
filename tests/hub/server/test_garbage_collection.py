import gc
import weakref

import pytest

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
    ("closed", "still_open", "is_freed"),
    [(49, 0, False), (50, 0, True), (499, 1000, False), (500, 1000, True)],
)
def test_garbage_is_freed_once_enough_sockets_have_closed(closed, still_open, is_freed):
    collector, garbage = GarbageCollector(), weakref.ref(Tangle())
    for _ in range(closed):
        collector.note_closed()
    collector.look(still_open)
    assert (garbage() is None) == is_freed

    later = weakref.ref(Tangle())
    collector.look(still_open)
    assert later() is not None
