import pytest
from django.conf import settings
from django.test import override_settings

with_fireflies = override_settings(
    FIRESIDE_GAMES=list(dict.fromkeys([*settings.FIRESIDE_GAMES, "tests.fireflies"]))
)


@pytest.fixture(scope="package", autouse=True)
def _fireflies_too():
    with with_fireflies:
        yield
