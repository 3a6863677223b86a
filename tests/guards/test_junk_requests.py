"""Junk in the envelope of a request, which takes a real server to open."""

import json

from hypothesis import strategies as st

from hub.accounts.cookies import cookie_name
from tests.guards import junk
from tests.guards.surface import routes
from tests.guards.wire import FORM, PARTS, exchange, part
from tests.support.factories import browser_of

pytestmark = junk.on_the_strictest_stack

METHODS = ["POST", "GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE", "get", "BREW", "P\xd6ST"]
CHARSETS = ["utf-7", "utf-16", "unicode_escape", "hex", "rot13", "idna", "undefined", "none", ""]
CONTENT_TYPES = [
    *[FORM, PARTS, "application/json", "multipart/form-data", "multipart/form-data; boundary=é"],
    *[f"{kind}; charset={name}" for kind in (FORM, PARTS, "text/plain") for name in CHARSETS],
    *[f"text/plain; a*={name}''%ff" for name in CHARSETS],
    "text/plain; a*0*=x; a*=y",
]
HEADERS = [
    *["Accept", "Accept-Encoding", "Accept-Language", "Authorization", "Content-Type", "Cookie"],
    *["Daphne-Root-Path", "Host", "If-Modified-Since", "If-None-Match", "Origin", "Range"],
    *["Referer", "Upgrade", "X-CSRFToken", "X-Forwarded-For", "X-Forwarded-Proto"],
    *["X-Request-ID", "X-Requested-With"],
]
COOKIES = [
    *["sessionid", "csrftoken", "fireside_guest", "django_language"],
    *map(cookie_name, ["session", "guest", "messages"]),
]
# In one charset or another, each of these is a NUL or a lone surrogate.
SMUGGLED = ["%00", "%ff", "%ed%a0%80", "%2B2AA-", "%5Cud800", "%00%d8"]
FIELDS = ["name", "login", "username", "password", "code", "level", "next", "q", "track"]


def fields_of(value):
    return "&".join(f"{name}={value}" for name in FIELDS)


BODIES = [
    *map(fields_of, SMUGGLED),
    *(
        "".join(part(f"name={x}", value) for x in FIELDS) + "--x--"
        for value in ["+2AA-", "\\ud800"]
    ),
    *(part(f"name=a; filename*={name}''%ff") + "--x--" for name in CHARSETS),
    part("name=a; a*0*=x; a*=y") + "--x--",
    *junk.DEEP_JSON,
    "a&" * 2000,
    part("name=a; filename=a") * 200 + "--x--",
]
header_text = junk.text.map(lambda text: text.encode().decode("latin-1")[:4000]) | st.sampled_from(
    [
        "\xff",
        "bytes=9-1",
        "Bearer \xe9",
        "a/b; a*0*=x; a*=y",
        "a;q=x",
        "a:b:c",
        '"\\000"',
        '"\\777"',
        "application/json",
    ]
)
QUERIES = [*map(fields_of, SMUGGLED), "a&" * 2000, "\xe9", "%"]
content_types = st.sampled_from(CONTENT_TYPES[:3]) | st.sampled_from(CONTENT_TYPES)
known_bodies = st.sampled_from(BODIES).map(str.encode)
bodies = (
    known_bodies | junk.damaged(known_bodies) | junk.json_values.map(json.dumps).map(str.encode)
)
envelopes = st.one_of(
    st.fixed_dictionaries({"method": st.sampled_from(METHODS)}),
    st.fixed_dictionaries({"query": st.sampled_from(QUERIES), "content_type": content_types}),
    st.fixed_dictionaries(
        {"method": st.just("POST"), "content_type": content_types, "body": bodies}
    ),
    *(
        st.fixed_dictionaries(
            {
                "method": st.sampled_from(METHODS[:2]),
                where: st.dictionaries(st.sampled_from(names), header_text, min_size=1, max_size=3),
            }
        )
        for where, names in [("headers", HEADERS), ("cookies", COOKIES)]
    ),
)


def test_junk_around_a_request_to_any_route_is_no_server_error(daphne, live_world, caplog):
    world, faults = live_world, []
    before = world.attempts()
    paths = [world.address(x) for x in routes()]
    paths += ["/static/hub/css/base.css", "/static/%00", "/static/../a", "/%ff", "/ws/v1/", "*"]
    senders = [browser_of(each).cookies for each in (None, world.guest, world.stranger)]
    requests = st.tuples(st.sampled_from(paths), st.sampled_from(senders), envelopes)
    for path, sender, request in junk.variations(requests, 200):
        cookies = {name: cookie.value for name, cookie in sender.items()} | request.get(
            "cookies", {}
        )
        caplog.clear()
        response = exchange(daphne.port, path, **request | {"cookies": cookies})
        crashes = [x for x in caplog.records if x.levelname == "ERROR" and "security" not in x.name]
        if response is None or response.status == 500 or (crashes and response.status != 503):
            crash = caplog.text.strip().rpartition("\n")[2]
            faults.append(f"{response and response.status} {crash}: {path} {request!r:.300}")
    assert not faults, "\n".join(faults)
    assert world.attempts() == before
