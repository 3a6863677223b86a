"""The rating simulation: `python -m bench.ratings`. docs/ratings.md gives the method."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from unittest.mock import patch

import django
from django.core.management import call_command


def simulate(options: Namespace) -> None:
    # These need the apps.
    from bench.ratings import accuracy, scouting, site
    from bench.ratings.game import game

    call_command("migrate", verbosity=0)
    site.chance.seed(options.seed)
    game.pacer_bias = options.pacer_bias
    with patch("hub.puzzles.pool.ask_for_refill"):  # There is no worker: `site` stocks the pool.
        if options.part == "accuracy":
            accuracy.measure(site.population(options.players), options.races)
        else:
            scouting.measure(options.scouts, options.races)


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.ratings", description=__doc__)
    parser.add_argument("part", choices=["accuracy", "scouting"])
    parser.add_argument("--players", type=int, default=200, help="for accuracy")
    parser.add_argument("--races", type=int, default=20, help="for each player")
    parser.add_argument("--scouts", type=int, default=8, help="for each way of scouting")
    parser.add_argument("--pacer-bias", type=float, default=0, help="0.3 makes them 35%% slower")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Never someone's real site.
        for name in [*os.environ]:
            if name.startswith(("FIRESIDE_", "DATABASE_URL", "REDIS_URL")):
                del os.environ[name]
        os.environ.update(DJANGO_SETTINGS_MODULE="bench.ratings.settings", FIRESIDE_DATA_DIR=folder)
        django.setup()
        simulate(options)


if __name__ == "__main__":
    main()
