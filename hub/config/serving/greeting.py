"""Says where a server can be reached."""

import socket
from ipaddress import ip_address

import psutil
from django.conf import settings

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ready_at(host: str, port: int) -> str:
    lines = [f"Fireside is ready at {url_of(LOOPBACK_FOR.get(host, host), port)}"]
    if settings.FIRESIDE_PUBLIC_URL:
        lines.append(f"Its public address is {settings.FIRESIDE_PUBLIC_URL}/")
    elif host in LOOPBACK_FOR:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        lines += [f"On your network: {url_of(each, port)}" for each in _own_addresses(family)]
    return "\n".join(lines)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    interfaces = psutil.net_if_addrs().values()
    found = [ip_address(x.address) for each in interfaces for x in each if x.family == family]
    return [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
