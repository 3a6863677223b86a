"""A season's pages and the API: `python -m bench.leagues`. docs/performance.md gives the method."""

import tempfile
from argparse import ArgumentParser
from pathlib import Path

from bench.crowds.versions import CURRENT
from bench.pages.timing import DATABASES, filled_site, measure
from tests.support import services

REQUESTS = 100
TARGET_MS = 50
ARRANGE = Path(__file__).with_name("arrange.py")


def run(database: str, folder: Path) -> None:
    with filled_site(CURRENT, database, folder, ARRANGE) as site:
        measured = measure(site, REQUESTS)
    title = f"{database}, {site.scores:,} scores"
    print(f"\n| {title} | ms, p50 / p95 | Queries: 10 and 200 members | Target |")
    print("| --- " * 4 + "|")
    for page, (p50, p95) in measured.items():
        few, many = site.queries[page]
        verdict = "met" if p95 <= TARGET_MS and few == many else "MISSED"
        print(f"| {page} | {p50:.0f} / {p95:.0f} | {few} and {many} | {verdict} |", flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.leagues", description=__doc__)
    parser.add_argument("database", nargs="?", choices=DATABASES, help="by default, both")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the filled sites there, for today's runs"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o711)  # Under root, PostgreSQL runs as another user.
        for database in [options.database] if options.database else DATABASES:
            try:
                run(database, Path(options.keep or scratch).resolve())
            except services.NotInstalled as missing:
                print(f"Skipped PostgreSQL, which {missing}")


if __name__ == "__main__":
    main()
