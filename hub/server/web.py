"""Daphne, in this process."""

import asyncio
import gc
import resource
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import uvloop
from django.core.management import CommandError

# Messages a little over the sockets' own limit get their typed refusal; this stops the rest.
LARGEST_FRAME = 64 * 1024
MOST_SOCKETS = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host}:{port} ({cause}). Choose another with --host or --port."
        ) from error


def allow_many_sockets() -> None:
    """Lift the usual soft limit of 1,024 open files, which 500 racers would reach."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = MOST_SOCKETS if most == resource.RLIM_INFINITY else min(most, MOST_SOCKETS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def load_application() -> Any:
    # Daphne makes its event loop on import, and the application reads the static manifest.
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    import_module("hub.server.daphne")
    return import_module("hub.config.asgi").application


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    allow_many_sockets()
    application = load_application()
    from hub.server.daphne import AdoptingServer

    # A full collection stops every socket, so spare it what will live as long as the process.
    gc.freeze()
    # A page gives up the interpreter for each query, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
    AdoptingServer(
        application,
        listener,
        on_ready,
        signal_handlers=threading.current_thread() is threading.main_thread(),
        # Daphne would close a day-old socket with 1000, which tells a client not to come back.
        websocket_timeout=-1,
        # At its default of 5 it resets a slow handshake, and nginx takes the process for dead.
        websocket_handshake_timeout=15,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    ).run()
