import re

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from tests.support.factories import browser_of

ADDRESS = "ada@example.org"


@pytest.fixture
def browser(ada, settings):
    settings.FIRESIDE_SENDS_EMAIL = True
    browser = browser_of(ada)
    browser.post("/accounts/email/", {"email": ADDRESS, "action_add": ""})
    return browser


def test_each_letter_is_from_fireside_with_one_link_in_text_and_html(browser):
    browser.post("/accounts/password/reset/", {"email": ADDRESS})
    assert [letter.subject for letter in mail.outbox] == [
        "Fireside: Confirm your address",
        "Fireside: Choose a new password",
    ]
    for letter in mail.outbox:
        assert re.fullmatch(r"Hello ada,\n.*\nFireside", letter.body, re.DOTALL)
        (link,) = re.findall(r"^http\S+$", letter.body, re.MULTILINE)
        assert re.findall(r'href="(.*?)"', letter.alternatives[0].content) == [link]


def test_the_link_confirms_an_address_which_can_then_be_removed(browser):
    assert "Not confirmed" in browser.get("/accounts/email/").text
    browser.post(re.search(r"http\S+", mail.outbox[0].body)[0])
    page = browser.get("/accounts/email/").text
    assert "Confirmed" in page
    assert re.findall(r'name="action_(\w+)"', page) == ["remove", "add"]
    browser.post("/accounts/email/", {"email": ADDRESS, "action_remove": ""})
    assert not EmailAddress.objects.exists()
