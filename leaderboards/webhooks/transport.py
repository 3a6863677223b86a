"""One POST to an address that a user chose, which must not reach the site's own network.

The host is looked up once and the socket is opened to an address that was judged, so a name that
changes its answer gains nothing. `http.client` follows no redirect and uses no proxy.
"""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from leaderboards.webhooks.models import Fault

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10
MOST_ADDRESSES = 2
UNICAST = ip_network("2000::/3")
TRANSLATED = ip_network("64:ff9b::/96")
PROTOCOL_USE = ip_network("192.0.0.0/24")  # Pythons before 3.11.10 take most of it for public.


class Answer(NamedTuple):
    status: int
    retry_after: str


class Undelivered(Exception):
    """It names no address, since that is a secret."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in PROTOCOL_USE
    carried = IPv4Address(address.packed[-4:]) if address in TRANSLATED else None
    if carried := carried or address.ipv4_mapped or address.sixtofour:
        return is_public(carried)
    return address.is_global and address in UNICAST


def is_allowed_by_name(host: str) -> bool:
    return host in settings.FIRESIDE_WEBHOOK_HOSTS


def resolve(host: str) -> list[str]:
    return [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def post(address: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Only `Fault.NO_ANSWER` is raised once any of the request may have been sent."""
    url = urlsplit(address)
    host, is_secure = url.hostname or "", url.scheme == "https"
    if not is_secure and not is_allowed_by_name(host):  # It was, when it was added.
        raise Undelivered(Fault.PRIVATE)
    with closing(HTTPConnection(host)) as http:
        http.sock = _connect(host, url.port or (443 if is_secure else 80), is_secure)
        # A socket's timeout is for each read, which a host could stretch by sending slowly.
        deadline = threading.Timer(ANSWER_SECONDS, _hang_up, [http.sock])
        deadline.start()
        try:
            path = (url.path or "/") + (f"?{url.query}" if url.query else "")
            http.request("POST", path, body, {**headers, "Host": url.netloc})
            with http.getresponse() as response:
                return Answer(response.status, response.getheader("Retry-After", ""))
        except (OSError, HTTPException):
            raise Undelivered(Fault.NO_ANSWER) from None
        finally:
            deadline.cancel()


def _connect(host: str, port: int, is_secure: bool) -> socket.socket:
    try:
        addresses = resolve(host)
    except (OSError, UnicodeError):
        raise Undelivered(Fault.UNKNOWN_HOST) from None
    if not is_allowed_by_name(host):
        addresses = [each for each in addresses if is_public(ip_address(each))]
    if not addresses:
        raise Undelivered(Fault.PRIVATE)
    for each in addresses[:MOST_ADDRESSES]:
        with suppress(OSError):
            opened = socket.create_connection((each, port), CONNECT_SECONDS)
            opened = _secured(opened, host) if is_secure else opened
            opened.settimeout(ANSWER_SECONDS)
            return opened
    raise Undelivered(Fault.NO_CONNECTION)


def _secured(plain: socket.socket, host: str) -> socket.socket:
    try:
        return ssl.create_default_context().wrap_socket(plain, server_hostname=host)
    except ssl.SSLError:
        raise Undelivered(Fault.TLS) from None


def _hang_up(opened: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(opened, socket.SHUT_RDWR)  # Beneath TLS, which is mid-read.
