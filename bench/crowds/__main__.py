"""Crowds of browsers: `python -m bench.crowds`. docs/performance.md gives the method."""

import pkgutil
from argparse import ArgumentParser
from collections.abc import Iterable
from importlib import import_module

import uvloop

from bench.crowds import scenarios
from bench.crowds.figures import number
from bench.crowds.versions import CURRENT, Version, release
from bench.sockets.field import allow_many_sockets

NAMES = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]


def run(name: str, versions: list[Version]) -> None:
    scenario = import_module(f"{scenarios.__name__}.{name}")
    measured = [uvloop.run(scenario.measure(version)) for version in versions]
    print_table(
        [scenario.TITLE, *(version.name for version in versions)],
        ([figure, *(number(each[figure]) for each in measured)] for figure in measured[0]),
    )
    if len(measured) == 2:
        print_table(
            ["Target", "Measured", "At most", ""],
            (
                [each.name, number(each.measured), number(each.most), verdict(each.is_met)]
                for each in scenario.targets(*measured)
            ),
        )


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def print_table(heads: list[str], rows: Iterable[list[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.crowds", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"by default, all of: {', '.join(NAMES)}")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the release")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no scenario named {min(unknown)}")
    allow_many_sockets()
    with release() as released:
        for name in options.names or NAMES:
            run(name, [CURRENT] if options.no_baseline else [released, CURRENT])


if __name__ == "__main__":
    main()
