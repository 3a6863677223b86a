import pytest

from hub.accounts.guests import create_guest
from tests.support.factories import browser_of


@pytest.fixture
def guest(db):
    return create_guest()


@pytest.fixture
def browser(guest):
    return browser_of(guest)
