"""The page benchmark: `python -m bench.pages`. docs/performance.md gives the method."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

from bench.crowds.figures import percentile
from bench.crowds.versions import CURRENT, Version, release
from bench.serving import free_port, serving
from tests.support import services

DATABASES = ["SQLite", "PostgreSQL"]
REQUESTS, RELEASE_REQUESTS = 200, 50
TARGET_MS = 25


class Site(NamedTuple):
    port: int
    scores: int
    cookies: dict[str, str]
    pages: dict[str, list[str]]
    """Each page's requests, such as "GET /", which are made in turn."""


@contextmanager
def filled_site(version: Version, database: str, folder: Path) -> Iterator[Site]:
    """A site that was filled in `folder` earlier today is only migrated."""
    folder /= f"{datetime.now(UTC):%F}-{version.name}-{database}"
    folder.mkdir(parents=True, exist_ok=True)
    # Never someone's real site.
    theirs = ("FIRESIDE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    env = {name: each for name, each in os.environ.items() if not name.startswith(theirs)}
    env |= {
        "DJANGO_SETTINGS_MODULE": "hub.config.settings",
        "FIRESIDE_DATA_DIR": str(folder / "site"),
        "FIRESIDE_LOG_LEVEL": "warning",
        "FIRESIDE_POOL_DEPTH": "6",
        "PYTHONPATH": str(version.source),
    }
    with ExitStack() as stack:
        if database == "PostgreSQL":
            env["DATABASE_URL"] = stack.enter_context(services.postgres(folder))
            env["REDIS_URL"] = stack.enter_context(services.redis())
            env["FIRESIDE_SECRET_KEY"] = secrets.token_urlsafe(50)
        arrange = [sys.executable, str(Path(__file__).with_name("arrange.py")), version.name]
        arranged = subprocess.check_output(arrange, cwd=version.source, env=env)
        site = Site(free_port(), **json.loads(arranged.splitlines()[-1]))
        serve = [sys.executable, "manage.py", "serve", "--port", str(site.port)]
        with serving(serve, site.port, cwd=version.source, env=env):
            yield site


def measure(site: Site, count: int) -> dict[str, tuple[float, float]]:
    """Each page's p50 and p95, in milliseconds."""
    timed = {name: timings(site, requests, count) for name, requests in site.pages.items()}
    return {name: (percentile(times, 50), percentile(times, 95)) for name, times in timed.items()}


def timings(site: Site, requests: list[str], count: int) -> list[float]:
    headers = {
        "Cookie": "; ".join(f"{name}={value}" for name, value in site.cookies.items()),
        "X-CSRFToken": site.cookies["csrftoken"],
        "Accept-Encoding": "gzip",
    }
    milliseconds = []
    with closing(HTTPConnection("127.0.0.1", site.port)) as http:
        for number in range(count):
            method, path = requests[number % len(requests)].split()
            start = time.perf_counter()
            http.request(method, path, headers=headers)
            response = http.getresponse()
            response.read()
            milliseconds.append(1000 * (time.perf_counter() - start))
            if response.status != 200:
                raise RuntimeError(f"{path} answered {response.status}")
    return milliseconds


def report(title: str, measured: dict[str, dict[str, tuple[float, float]]]) -> None:
    heads = [f"{version} ms, p50 / p95" for version in measured]
    print(f"\n| {title} | {' | '.join(heads)} | ≤ {TARGET_MS} |")
    print("| --- " * (len(heads) + 2) + "|")
    for page, (_, p95) in measured[CURRENT.name].items():
        figures = " | ".join("{:.1f} / {:.1f}".format(*each[page]) for each in measured.values())
        print(f"| {page} | {figures} | {'met' if p95 <= TARGET_MS else 'MISSED'} |", flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.pages", description=__doc__)
    parser.add_argument("database", nargs="?", choices=DATABASES, help="by default, both")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the release")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the filled sites there, for today's runs"
    )
    options = parser.parse_args()
    with release() as released, tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o711)  # Under root, PostgreSQL runs as another user.
        folder = Path(options.keep or scratch).resolve()
        for database in [options.database] if options.database else DATABASES:
            measured = {}
            try:
                for version in [CURRENT] if options.no_baseline else [released, CURRENT]:
                    with filled_site(version, database, folder) as site:
                        count = RELEASE_REQUESTS if version.is_release else REQUESTS
                        measured[version.name] = measure(site, count)
            except services.NotInstalled as missing:
                print(f"Skipped PostgreSQL, which {missing}")
            else:
                report(f"{database}, {site.scores:,} scores", measured)


if __name__ == "__main__":
    main()
