"""`make chaos`: players on a cluster whose parts fail in turn. docs/faults.md gives the method."""

import gc
import signal
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psycopg
import uvloop

from bench.chaos.audit import Audit
from bench.chaos.plan import FULL
from bench.chaos.report import FAULT_HEADING, fault_row, summary
from bench.chaos.run import Blow, new_cluster, run
from hub.server.web import allow_many_sockets
from tests.support.services import NotInstalled

FEWEST_PLAYERS = 20


def main() -> int | str:
    parser = ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    parser.add_argument("--players", type=int, default=FULL.players)
    parser.add_argument("--keep", type=Path, metavar="NEW_FOLDER", help="for the servers' logs")
    options = parser.parse_args()
    if options.players < FEWEST_PLAYERS:
        parser.error(f"it takes {FEWEST_PLAYERS} players to fill a room")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    plan, blows = replace(FULL, players=options.players), []

    def report(blow: Blow) -> None:
        blows.append(blow)
        print(fault_row(blow), flush=True)

    # The servers are in sessions of their own, and would outlive a run that was simply ended.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    allow_many_sockets()
    gc.set_threshold(50_000, 20, 100)  # The players share their cores with the servers.
    with ExitStack() as cleanup:
        folder = options.keep or Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        try:
            cluster = cleanup.enter_context(new_cluster(folder.absolute(), plan))
        except NotInstalled as missing:
            return f"chaos {missing}"
        print(FAULT_HEADING, flush=True)
        notes = uvloop.run(run(cluster, plan, report))
        with psycopg.connect(cluster.env["DATABASE_URL"]) as database:
            text, is_met = summary(notes, blows, Audit(database, notes).counts())
    print(f"\n{text}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
