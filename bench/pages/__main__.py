"""The page benchmark: `python -m bench.pages`. docs/performance.md gives the method."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import django
from django.core.management import call_command

from bench.serving import free_port, serving
from tests.support import services

DATABASES = ["SQLite", "PostgreSQL"]
REQUESTS = 200
TARGET_MS = 50


def measure(database: str) -> None:
    django.setup()
    # These need the apps.
    from django.test import Client

    from bench.pages import history
    from hub import clock
    from leaderboards.models import Score
    from leaderboards.queries.boards import week_of

    call_command("migrate", verbosity=0)
    client, today, port = Client(), clock.today(), free_port()
    client.force_login(history.fill(clock.now()))
    cookie = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    board = f"/leaderboards/{history.BUSY_TRACK}"
    pages = {
        "Baseline: `/healthz`": "/healthz",
        "The hub": "/",
        "Today's leaderboards": "/leaderboards/",
        "A day's first page, with a rank near the bottom": f"{board}/{today}/",
        "The same, halfway down": f"{board}/{today}/?page=2000",
        "Weekly standings": f"{board}/{week_of(today)}/",
        "A profile of three years": "/profile/",
    }
    print(f"\n| {database}, {Score.objects.count():,} scores | p50 ms | p95 ms | ≤ {TARGET_MS} |")
    print("| --- " * 4 + "|")
    with serving([sys.executable, "manage.py", "serve", "--port", str(port)], port):
        for name, path in pages.items():
            times = sorted(timings(port, path, cookie))
            p50, p95 = times[len(times) // 2], times[len(times) * 95 // 100]
            print(f"| {name} | {p50:.0f} | {p95:.0f} | {'met' if p95 <= TARGET_MS else 'MISSED'} |")


def timings(port: int, path: str, cookie: str) -> list[float]:
    milliseconds = []
    with closing(HTTPConnection("127.0.0.1", port)) as http:
        for _ in range(REQUESTS):
            start = time.perf_counter()
            http.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = http.getresponse()
            response.read()
            milliseconds.append(1000 * (time.perf_counter() - start))
            if response.status != 200:
                raise RuntimeError(f"{path} answered {response.status}")
    return milliseconds


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.pages", description=__doc__)
    parser.add_argument("database", nargs="?", choices=DATABASES, help="by default, both")
    database = parser.parse_args().database
    if database is None:  # A process each, because each has its own Django settings.
        for each in DATABASES:
            subprocess.run([sys.executable, "-m", "bench.pages", each], check=True)
        return
    for name in list(os.environ):
        if name.startswith("FIRESIDE_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]  # Never someone's real site.
    with ExitStack() as stack:
        os.environ["DJANGO_SETTINGS_MODULE"] = "hub.config.settings"
        os.environ["FIRESIDE_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        try:
            if database == "PostgreSQL":
                os.environ["DATABASE_URL"] = stack.enter_context(services.postgres())
                os.environ["REDIS_URL"] = stack.enter_context(services.redis())
                os.environ["FIRESIDE_SECRET_KEY"] = secrets.token_urlsafe(50)
        except services.NotInstalled as missing:
            print(f"Skipped PostgreSQL, which {missing}")
        else:
            measure(database)


if __name__ == "__main__":
    main()
