import re

import pytest
from django.test import Client

from hub import clock
from tests.guards.surface import explore, routes
from tests.support.factories import browser_of

pytestmark = pytest.mark.stack("embedded")

POLICY = {
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "manifest-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
}
FORBIDDEN = re.compile(
    r"""<style | <script(?![^>]*(src=|type="application/json")) | <[^<>]+\s(style|on[a-z]+)=
    | (href|src|action)="(javascript|data): | <(script|img|link)[^>]+(src|href)="(https?:)?//""",
    re.VERBOSE,
)


def policy_of(response):
    return set(response["Content-Security-Policy"].split("; "))


def test_every_page_has_the_policy_and_holds_nothing_that_it_forbids(world):
    browser = browser_of(world.ada)
    world.ada.is_staff = world.ada.is_superuser = True
    world.ada.save()
    starts = [world.address(x) for x in routes()]
    for target in explore(browser, starts):
        response = target.response
        assert policy_of(response) == POLICY, target
        if "html" in response.get("Content-Type", ""):
            assert not FORBIDDEN.search(response.text), target


def test_errors_and_redirects_have_it_too(ada, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    responses = [
        client.get("/races"),
        client.post("/races/new/"),
        browser_of(ada).get("/admin/"),
        client.get("/nowhere/"),
        client.get("/races/new/"),
    ]
    with monkeypatch.context() as broken:
        broken.setattr(clock, "now", lambda: 1 / 0)
        responses.append(client.get("/"))
    assert [each.status_code for each in responses] == [301, 403, 403, 404, 405, 500]
    assert [policy_of(each) for each in responses] == [POLICY] * len(responses)
