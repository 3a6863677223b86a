import json

import pytest

from tests.support.factories import browser_of


def save(client, body):
    return client.post("/accounts/preferences/", body, content_type="application/json")


def test_preferences_accumulate_and_follow_the_account(ada, daily):
    save(browser_of(ada), {"sound": False})
    save(browser_of(ada), {"skin": "frost"})
    page = browser_of(ada).get(daily.latest_url)
    assert page.context["preferences"]()["values"] == {"sound": False, "skin": "frost"}


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        b'{"a": "\xff"}',
        '{"a": 1}',
        '{"a": "</script>"}',
        '{"a\\u0000": true}',
        '{"a": "b\\n"}',
        json.dumps({f"key{number}": True for number in range(65)}),
    ],
    ids=range(8),
)
def test_bad_preferences_are_refused_whole(ada, body):
    response = save(browser_of(ada), body)
    assert (response.status_code, bool(response.json()["error"])) == (400, True)
    ada.refresh_from_db()
    assert ada.preferences == {}


def test_a_visitor_who_has_not_played_has_nowhere_to_keep_preferences(client, db):
    assert save(client, {"sound": False}).status_code == 403


def test_a_page_from_before_signing_in_cannot_change_the_accounts_preferences(ada):
    def save_as(owner):
        address = f"/accounts/preferences/?owner={owner}"
        return browser_of(ada).post(address, {"sound": False}, content_type="application/json")

    assert save_as("").status_code == 409
    ada.refresh_from_db()
    assert ada.preferences == {}
    assert save_as(ada.pk).status_code == 204
