import pytest

from hub.accounts.models import Player
from tests.support.factories import browser_of


@pytest.fixture
def owner(db):
    return Player.objects.create_superuser("olive")


@pytest.mark.parametrize("page", ["/admin/", "/admin/history/", "/admin/staff/"])
def test_the_owner_opens_the_desk_and_a_player_does_not(owner, ada, page):
    assert browser_of(owner).get(page).status_code == 200
    assert browser_of(ada).get(page).status_code == 403
    assert browser_of(None).get(page).url == f"/accounts/login/?next={page}"
