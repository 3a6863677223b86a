"""Memory and CPU time of `backup` and `restore`, with a million more rows beside none.

python -m bench.backups [--rows N]
"""

import argparse
import os
import secrets
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support import services

FIRESIDE = Path(sys.executable).with_name("fireside")
SMALL_SITE = Path(__file__).parents[1] / "tests/upgrades/sites/0.1.0.jsonl.gz"
MORE_MOVES = """
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ?)
    INSERT INTO attempts_logentry (attempt_id, position, kind, body, elapsed_ms, progress)
    SELECT 1 + n % 20, 10000 + n, 'move', 'fire ' || (abs(random()) % 81), n, n % 9 FROM counted
"""


def measure(label: str, environment: dict[str, str], *arguments: str | Path) -> None:
    child = subprocess.Popen([FIRESIDE, *arguments], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{label:<42} {usage.ru_maxrss / 1024:4.0f} MB {seconds:6.1f} CPU s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    more = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder, services.postgres() as database:
        # Two, since a backup is never written over one that has another secret.
        file, other = Path(folder, "site.jsonl.gz"), Path(folder, "cluster.jsonl.gz")
        embedded = {"FIRESIDE_DATA_DIR": folder}
        cluster = embedded | {
            "DATABASE_URL": database,
            "REDIS_URL": f"redis://127.0.0.1:{services.free_port()}/0",  # Neither command uses it.
            "FIRESIDE_PUBLIC_URL": "http://127.0.0.1",
            "FIRESIDE_SECRET_KEY": secrets.token_hex(32),
        }
        subprocess.run([FIRESIDE, "restore", SMALL_SITE], env=embedded, check=True)
        for rows in (0, more):
            if rows:
                with closing(sqlite3.connect(Path(folder, "fireside.sqlite3"))) as sqlite, sqlite:
                    sqlite.execute(MORE_MOVES, [rows])
            restore = ("restore", "--replace", "--ignore-secret", file)
            measure(f"+{rows:,} rows, backup of SQLite", embedded, "backup", file)
            measure(f"+{rows:,} rows, restore to SQLite", embedded, *restore)
            measure(f"+{rows:,} rows, restore to PostgreSQL", cluster, *restore)
            measure(f"+{rows:,} rows, backup of PostgreSQL", cluster, "backup", other)


if __name__ == "__main__":
    main()
