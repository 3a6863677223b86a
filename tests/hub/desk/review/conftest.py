import pytest

from hub.dailies.calendar import DAY
from tests.support.editing import TOMORROW, make_editor
from tests.support.factories import browser_of, make_daily


@pytest.fixture
def editor(db):
    return make_editor()


@pytest.fixture
def desk(editor):
    return browser_of(editor)


@pytest.fixture
def tomorrows(db):
    return make_daily(TOMORROW).puzzle


@pytest.fixture
def later(tomorrows):
    return make_daily(TOMORROW + DAY).puzzle
