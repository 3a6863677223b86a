"""What the commands that run the site have in common."""

import signal
import socket
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

import psutil
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure
from django.db import connections

from hub.operations.logs import in_one_line


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def add_address_arguments(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
    parser.add_argument("--port", default=8000, type=port_number, help="0 picks a free one")


@contextmanager
def setting_up() -> Iterator[None]:
    """Turn a failure of the database or the disk into one line."""
    try:
        yield
    except DatabaseFailure as error:
        raise CommandError(f"cannot use the database: {in_one_line(error)}") from error
    except OSError as error:
        raise CommandError(f"cannot write to the data folder: {error}") from error
    connections.close_all()


class ServingCommand(BaseCommand):
    requires_system_checks = ["games", "language"]

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        # A shell starts background jobs with SIGINT ignored, and SIGTERM should tidy up as it does.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            yield
        self.say("Fireside has stopped.")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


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
