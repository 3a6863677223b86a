import re
from html import unescape

import pytest

from tests.support.factories import PASSWORD


def link_on(page):
    return unescape(re.search(r'<a href="(/accounts/login/[^"]*)"', page.text)[1])


@pytest.mark.parametrize("path", ["/", "/races/", "/archive/?a=1&b=%C3%A9"])
def test_the_navigations_sign_in_returns_to_the_page(client, ada, path):
    link = link_on(client.get(path))
    assert client.post(link, {"login": "ada", "password": PASSWORD}).url == path


def test_on_the_way_in_it_keeps_the_address_that_was_asked_for(client, db):
    assert link_on(client.get("/accounts/signup/?next=/races/")).endswith("?next=%2Fraces%2F")
    assert link_on(client.get("/accounts/signup/")) == "/accounts/login/"


def test_it_does_not_return_to_an_address_that_only_takes_a_form(client, db):
    assert link_on(client.post("/races/new/", {"track": "none"})) == "/accounts/login/"
