import pytest

from hub.server.requests import MOST_BYTES
from tests.guards.wire import FORM, PARTS, exchange, part

CHUNKED = {"Content-Length": None, "Transfer-Encoding": "chunked"}
ENDLESS_CHUNK = b"%x\r\n" % 10**12 + b"a" * (MOST_BYTES + 1)
REFUSALS = [
    ({"headers": {"Content-Length": 10**12}}, 413, "at most 8 MB"),
    ({"headers": {"Content-Length": 10**12, "Expect": "100-continue"}}, 413, "at most 8 MB"),
    ({"body": b"a" * (MOST_BYTES + 1)}, 413, "at most 8 MB"),
    ({"headers": CHUNKED, "body": ENDLESS_CHUNK}, 413, "at most 8 MB"),
    ({"body": b"a" * MOST_BYTES}, 413, "at most 2.5 MB besides its files"),
    ({"body": b"a&" * 1001}, 400, "at most 1000 fields"),
    ({"query": "a&" * 1001, "content_type": f"{FORM}; charset=utf8"}, 400, "at most 1000 fields"),
    ({"content_type": PARTS, "body": part("name=a; filename=a").encode() * 101}, 400, "100 files"),
    ({"content_type": PARTS, "body": part("name=a; a*0*=x; a*=y").encode()}, 400, "cannot be read"),
    ({"content_type": "text/plain; a*=idna''%ff"}, 400, "cannot be read"),
    ({"content_type": "text/plain; charset=utf-7", "query": "level=%2B2AA-"}, 415, "UTF-8"),
    ({"headers": {"Host": "a b"}}, 400, "host name"),
    ({"headers": {"Accept": "a\x0bb"}}, 400, "header value"),
]


def test_each_is_refused_without_waiting_for_the_rest_and_told_why(daphne, transactional_db):
    for request, status, cause in REFUSALS:
        response = exchange(daphne.port, "/races/new/", method="POST", **request)
        assert (response.status, cause in response.text) == (status, True), f"{request!r:.200}"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("prefix", ["//elsewhere.test", "\xff"])
def test_a_client_cannot_choose_where_the_sites_links_lead(daphne, transactional_db, prefix):
    response = exchange(daphne.port, "/accounts/", headers={"Daphne-Root-Path": prefix})
    assert response.headers["Location"].startswith("/accounts/login/")
