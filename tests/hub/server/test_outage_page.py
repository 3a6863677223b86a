import pytest
from django.db import IntegrityError, OperationalError, connection

from tests.support.clocks import TODAY
from tests.support.factories import browser_of


@pytest.fixture
def failing(ada, daily):
    """Ada's browser, and a way to have every query fail."""
    browser = browser_of(ada)
    browser.raise_request_exception = False

    def failing(error):
        def fail(*_):
            raise error

        connection.execute_wrappers.append(fail)
        return browser

    yield failing
    connection.execute_wrappers.clear()


@pytest.mark.parametrize("invite_only", [False, True])  # Which asks in a middleware.
@pytest.mark.parametrize("path", ["/", "/campfires/daily/easy/", "/races/?code=ABCD", "/admin/"])
def test_a_page_says_to_try_again(failing, settings, path, invite_only):
    settings.FIRESIDE_INVITE_ONLY = invite_only
    response = failing(OperationalError("password for fireside is wrong")).get(path)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "no-store" in response["Cache-Control"]
    assert f'href="{path}">Try again' in response.text
    assert "password" not in response.text


def test_a_script_is_told_in_json(failing):
    start = f"/campfires/daily/easy/{TODAY}/start/"
    response = failing(OperationalError()).post(start, {}, "application/json")
    assert response.status_code == 503
    assert "Try again" in response.json()["error"]


def test_any_other_error_is_still_a_500(failing):
    assert failing(IntegrityError()).get("/").status_code == 500
