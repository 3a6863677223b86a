"""Junk in every address, query string, form and upload that the site is found to have."""

import json
from collections import ChainMap
from dataclasses import replace
from functools import cache, partial
from io import BytesIO
from urllib.parse import quote

import pytest
from django.urls import is_valid_path, resolve
from hypothesis import strategies as st

from hub.attempts.modes import Mode
from tests.guards import junk
from tests.guards.surface import FREE_TEXT, explore, routes, send, undone
from tests.support.factories import EASY, browser_of

pytestmark = junk.on_the_strictest_stack

BOARD = b"AABB\nAABB\nCCDD\nCCDD\n"


class Upload(BytesIO):
    def __init__(self, name, content):
        super().__init__(content)
        self.name = name


uploads = st.builds(
    Upload,
    st.sampled_from(["boards.txt", "a\0.txt", "é" * 300, ".."]),
    junk.damaged(st.sampled_from([BOARD, json.dumps({"rows": BOARD.decode().split()}).encode()]))
    | st.sampled_from([BOARD, b"", *map(str.encode, junk.DEEP_JSON)]),
)


def places_in(target):
    """For each place, the target with junk there alone, so that other checks let it through."""

    def in_field(where, name, text):
        return replace(target, **{where: getattr(target, where) | {name: text}})

    fields = [
        (where, name, junk.text) for where in ("form", "query") for name in getattr(target, where)
    ]
    places = {
        (target.method, target.route, where, name): values.map(partial(in_field, where, name))
        for where, name, values in fields
    }
    for name in target.files:  # Sent in place of the form's free text.
        rest = {key: value for key, value in target.form.items() if value != FREE_TEXT}
        forms = st.fixed_dictionaries({name: uploads}).map(rest.__or__)
        places[target.method, target.route, "file", name] = forms.map(
            lambda form: replace(target, form=form)
        )
    if paths := spoiled_paths(target.path):
        spoiled = st.sampled_from(paths).map(lambda path: replace(target, path=path))
        places[target.method, target.route, "path", ""] = spoiled
    return places


@cache
def spoiled_paths(path):
    """Only those that still reach the view. The rest are all the same 404."""
    found, parts = resolve(path), path.split("/")
    values = set(map(str, found.kwargs.values()))
    spoiled = (
        "/".join([*parts[:at], word, *parts[at + 1 :]])
        for word in junk.WORDS
        for at, part in enumerate(parts)
        if part and any(part in value for value in values)
    )
    return [quote(x) for x in spoiled if (match := is_valid_path(x)) and match.func is found.func]


def targets_of(world, sender):
    """The desk for its owner, and everything else for the others."""
    ours = {route.name: route for route in routes() if route.is_on_the_desk == (sender == "owner")}
    browser = browser_of(getattr(world, sender, None))
    targets = explore(browser, ["/admin/"], within="/admin/") if sender == "owner" else []
    unlinked = sorted(ours.keys() - {target.route for target in targets})
    starts = [world.address(ours[name]) for name in unlinked]
    targets += explore(browser, starts, known=targets)
    assert {target.route for target in targets} >= set(ours)
    # What a visitor adds is the forms for getting in.
    worthwhile = [x for x in targets if sender != "nobody" or x.form or x.query]
    return browser, [target for target in worthwhile if target.route in ours]


@pytest.mark.parametrize("sender", ["nobody", "ada", "owner"])
def test_junk_in_any_field_is_no_server_error_and_changes_no_attempt(
    world, settings, sender, pytestconfig
):
    settings.FIRESIDE_SENDS_EMAIL = True
    browser, targets = targets_of(world, sender)
    browser.raise_request_exception = False
    before, faults = world.results(mode=Mode.DAILY), {}
    places = ChainMap(*map(places_in, targets))
    skipped = int(pytestconfig.getoption("brief"))  # The first is always the plainest.
    for place, strategy in places.items():
        for request in junk.variations(strategy, 2, str(place))[skipped:]:
            with undone() as writes:
                response = send(browser, request)
                if response.exc_info or response.status_code == 500:
                    faults[place] = f"{response.exc_info}: {request!r:.300}"
                elif (
                    writes
                    and "account_delete" not in place
                    and world.results(mode=Mode.DAILY) != before
                ):
                    faults[place] = f"changed an attempt: {request!r:.300}"
    assert not faults, "\n".join(faults.values())


def test_faults_that_a_longer_search_has_found_stay_mended(world):
    ada, nobody = browser_of(world.ada), browser_of(None)
    assert "at most 24" in nobody.post("/races/new/", {"track": EASY, "name": junk.ACCENTS}).text
    assert "at most 24" in ada.post("/accounts/", {"username": junk.ACCENTS}).text
    for address in ("http://[", "word"):
        assert nobody.get("/accounts/logout/", {"next": address}).url == "/"
