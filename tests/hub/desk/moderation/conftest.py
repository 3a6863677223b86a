import pytest

from tests.leaderboards.conftest import played  # noqa: F401
from tests.support.factories import browser_of


@pytest.fixture
def act(moderator):
    """Sends one of the desk's forms, as the moderator unless `by` says otherwise."""

    def act(address, by=moderator, **form):
        return browser_of(by).post(f"/admin/{address}", {"reason": "Because"} | form, follow=True)

    return act
