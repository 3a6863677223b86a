from ipaddress import ip_network

import pytest
from asgiref.sync import async_to_sync

from hub.server.proxies import ProxyMiddleware

PROXY, BALANCER, PLAYER, INVENTED = "10.0.0.1", "10.0.0.2", "192.0.2.7", "198.51.100.9"


@pytest.fixture(autouse=True)
def trusted(settings):
    settings.FIRESIDE_TRUSTED_PROXIES = [ip_network("10.0.0.0/24"), ip_network("::1")]


def seen(peer, hops=(), schemes=(), kind="http"):
    """The scope as the application gets it."""

    async def application(scope, receive, send):
        return scope

    headers = [(b"x-forwarded-for", line.encode("latin-1")) for line in hops]
    headers += [(b"x-forwarded-proto", line.encode()) for line in schemes]
    scope = {"type": kind, "client": [peer, 1234], "headers": headers, "root_path": "/claimed"}
    return async_to_sync(ProxyMiddleware(application))(scope, None, None)


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "hops", "client"),
    [
        (PLAYER, [], PLAYER),
        (PLAYER, [INVENTED], PLAYER),
        (PLAYER, [PROXY], PLAYER),
        (PROXY, [], PROXY),
        (PROXY, [PLAYER], PLAYER),
        (PROXY, [f"{INVENTED}, {PLAYER}"], PLAYER),
        (PROXY, [INVENTED, PLAYER], PLAYER),
        (PROXY, [f"{INVENTED}, {BALANCER},{PLAYER}"], PLAYER),
        (PROXY, [f"{INVENTED}, {PLAYER}, {BALANCER}"], PLAYER),
        (PROXY, [f"junk\xff, {PLAYER}"], PLAYER),
        (PROXY, [f"{INVENTED}, unknown"], PROXY),
        (PROXY, [""], PROXY),
        (PROXY, [f"{PLAYER}:4711"], PLAYER),
        (PROXY, ["[2001:db8::7]:4711"], "2001:db8::7"),
        ("::1", ["2001:DB8::7"], "2001:db8::7"),
        (f"::ffff:{PROXY}", [f"::ffff:{PLAYER}"], PLAYER),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(kind, peer, hops, client):
    assert seen(peer, hops, kind=kind)["client"][0] == client


def test_by_default_not_even_loopback_is_believed(settings):
    settings.FIRESIDE_TRUSTED_PROXIES = []
    scope = seen("127.0.0.1", [INVENTED], ["https"])
    assert (scope["client"][0], scope["scheme"]) == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("public_url", "peer", "schemes", "is_secure"),
    [
        ("", PLAYER, ["https"], False),
        ("", PROXY, ["https"], True),
        ("", PROXY, ["https, http"], False),
        ("", PROXY, [], False),
        ("https://puzzles.test", PROXY, ["http"], False),
        ("https://puzzles.test", PROXY, [], True),
        # Or a proxy that is not listed would be sent round and round to HTTPS.
        ("https://puzzles.test", PLAYER, ["http"], True),
    ],
)
def test_the_scheme_is_a_trusted_proxys_word_or_else_that_of_the_site(
    settings, public_url, peer, schemes, is_secure
):
    settings.FIRESIDE_PUBLIC_URL = public_url
    found = [seen(peer, [], schemes, kind)["scheme"] for kind in ("http", "websocket")]
    assert found == (["https", "wss"] if is_secure else ["http", "ws"])


def test_nobody_chooses_the_root_path():
    assert seen(PLAYER)["root_path"] == seen(PROXY)["root_path"] == ""
