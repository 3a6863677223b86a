"""Daphne, in this process."""

import os
import resource
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from django.core.management import CommandError

# Messages a little over the sockets' own limit get their typed refusal; this stops the rest.
LARGEST_FRAME = 64 * 1024
MOST_SOCKETS = 65_536


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any slow set-up, so that a taken one is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host}:{port} ({cause}). Choose another with --host or --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def allow_many_sockets() -> None:
    """Lift the usual soft limit of 1,024 open files, which 500 racers would reach."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = MOST_SOCKETS if most == resource.RLIM_INFINITY else min(most, MOST_SOCKETS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    allow_many_sockets()
    # Importing Daphne installs Twisted's reactor, and the application reads the static manifest.
    from daphne.server import Server, reactor

    from hub.config.asgi import application

    class AdoptingServer(Server):  # type: ignore[misc]
        """Serves a socket that is already listening. Daphne's own `fd:` endpoint is IPv4 only."""

        def adopt(self) -> None:
            # Say 1009 rather than hang up. And autobahn rounds its one-second wait for a closing
            # handshake down, at times to nothing, then resets the line with our last words unread.
            self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=5)
            listener.setblocking(False)
            descriptor = os.dup(listener.fileno())
            reactor.adoptStreamPort(descriptor, listener.family, self.http_factory)
            os.close(descriptor)
            reactor.callWhenRunning(on_ready)

    server = AdoptingServer(
        application,
        endpoints=["adopted"],
        signal_handlers=threading.current_thread() is threading.main_thread(),
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    )
    server.endpoints = []  # The constructor insists on one.
    server.ready_callable = server.adopt
    server.run()
