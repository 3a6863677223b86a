"""`fireside emberfall`: make floors and replay games, one JSON object a line."""

import json
import os
import secrets
import sys
from argparse import ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from emberfall.engine.errors import Malformed
from emberfall.engine.floor import HIGHEST_FLOOR
from emberfall.engine.gamefile import replay
from emberfall.engine.generator.floors import generate_floor
from emberfall.engine.jsonlines import numbered_lines, read_object
from hub.protocol import IllegalMove

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_FLOORS = 1_000_000


class Command(BaseCommand):
    help = "Generate Emberfall floors, or replay a game file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        generate = actions.add_parser("generate", help="print proved floors with their par lines")
        generate.add_argument(
            "--floor",
            type=partial(_whole_number, most=HIGHEST_FLOOR),
            default=1,
            help="the floor's number, which sets its monsters (default: 1)",
        )
        generate.add_argument(
            "--count",
            type=partial(_whole_number, most=MOST_FLOORS),
            default=1,
            help="how many floors to make (default: 1)",
        )
        generate.add_argument(
            "--seed",
            type=int,
            default=secrets.randbits(64),
            help="the same seed gives the same floors (default: a random one)",
        )
        replayer = actions.add_parser("replay", help="print each game's state after every turn")
        replayer.add_argument("file", help="a game file, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["action"] == "generate":
                self._generate(options["floor"], options["count"], options["seed"])
            else:
                self._replay(options["file"])
        except BrokenPipeError:
            # The reader has had enough. Python flushes once more on exit, so give that a sink.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _generate(self, floor: int, count: int, seed: int) -> None:
        for draw in tqdm(range(count), unit="floor", leave=False, disable=not sys.stderr.isatty()):
            proved = generate_floor(floor, seed, draw)
            with tqdm.external_write_mode():
                self._print(proved.to_json())

    def _replay(self, name: str) -> None:
        try:
            lines = list(numbered_lines(_read(name)))
        except Malformed as fault:
            raise CommandError(fault) from fault
        if not lines:
            raise CommandError("The file holds no games.")
        failures = 0
        for number, line in lines:
            try:
                self._print({"line": number, "states": replay(read_object(line))})
            except (Malformed, IllegalMove) as fault:
                failures += 1
                self.stderr.write(f"line {number}: {fault}")
        if failures:
            raise CommandError(f"{failures} of {len(lines)} lines could not be replayed.")

    def _print(self, record: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(record))
        self.stdout.flush()


def _read(name: str) -> bytes:
    try:
        if name == "-":
            saved = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                saved = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    if len(saved) > MOST_BYTES:
        raise CommandError(f"A game file may be at most {MOST_MEGABYTES} MB. Split it by lines.")
    return saved


def _whole_number(text: str, most: int) -> int:
    try:
        number = int(text)
    except ValueError:
        number = 0
    if not 1 <= number <= most:
        raise ArgumentTypeError(f"must be a whole number from 1 to {most}")
    return number
