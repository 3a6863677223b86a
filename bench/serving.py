"""Starts a server on loopback for a benchmark, and stops it afterwards."""

import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil


@contextmanager
def serving(command: list[str], port: int, **options: Any) -> Iterator[psutil.Process]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            server = psutil.Process(process.pid)
            # Ready means listening, and done with making puzzles.
            quiet = 0
            while quiet < 4:
                if process.poll() is not None:
                    raise RuntimeError("the server did not start")
                idle = server.cpu_percent(0.5) < 10 and not server.children()
                quiet = quiet + 1 if idle and _is_listening(port) else 0
            yield server
        finally:
            process.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
