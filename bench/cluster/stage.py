"""The Procfile's cluster on loopback, with this process attached to its database."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import connections

from bench.cluster.meters import cpu_seconds
from bench.sockets.field import allow_many_sockets
from tests.support.cluster import Cluster

SECONDS_TO_CONNECT = 0.025  # A racer.
ENVIRONMENT = {
    "FIRESIDE_GAMES": "campfires",  # Emberfall's slow generator would share the cores with the run.
    "FIRESIDE_POOL_DEPTH": "6",  # The rooms bring their own boards.
    "FIRESIDE_SOCKETS_PER_ADDRESS": "100000",  # Every racer is on this machine.
}


@contextmanager
def staged(web: int) -> Iterator[Cluster]:
    allow_many_sockets()
    for name in list(os.environ):
        if name.startswith("FIRESIDE_") or name == "EMAIL_URL":
            del os.environ[name]  # Never someone's real site.
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(Path(folder), web=web, at=None, **ENVIRONMENT) as cluster,
    ):
        os.environ.update(cluster.env, DJANGO_SETTINGS_MODULE="hub.config.settings")
        django.setup()
        _wait_for_the_worker(cluster)
        try:
            yield cluster
        finally:
            connections["default"].close_pool()  # type: ignore[attr-defined]


def ready_at(players: int) -> float:
    return time.time() + 5 + players * SECONDS_TO_CONNECT


def _wait_for_the_worker(cluster: Cluster) -> None:
    """It begins by making the week's puzzles."""
    worker, spent = cluster["worker.1"], -1.0
    while len(worker.family()) > 1 or cpu_seconds(worker.family()) - spent > 0.1:
        spent = cpu_seconds(worker.family())
        time.sleep(1)
