import pytest

from hub.accounts.models import Player
from tests.hub.desk.staff import make_staff
from tests.support.factories import PASSWORD


@pytest.fixture
def owner(db):
    return Player.objects.create_superuser("olive", password=PASSWORD)


@pytest.fixture
def moderator(db):
    return make_staff("mo", "Moderator")
