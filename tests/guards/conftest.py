import unicodedata

import pytest

from tests.guards.world import World


@pytest.fixture(autouse=True)
def no_quadratic_normalizing(monkeypatch):
    """A long run of accents holds the interpreter for minutes. Here a short one fails at once."""
    normalize = unicodedata.normalize

    def checked(form, text):
        assert sum(map(bool, map(unicodedata.combining, text))) <= 1000, "too long to normalise"
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", checked)


@pytest.fixture
def world(db):
    return World()


@pytest.fixture
def live_world(daphne, transactional_db):
    """The same, committed, so that the Daphne in a thread can see it."""
    yield World()
    daphne.settle()
