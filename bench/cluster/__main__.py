"""The cluster benchmark: `python -m bench.cluster`. docs/scale.md gives the method."""

from argparse import ArgumentParser, ArgumentTypeError

from bench.cluster.processes import ROOM_SIZE, compare
from bench.cluster.soak import soak
from tests.support.services import NotInstalled


def whole_rooms(text: str) -> int:
    if not text.isdecimal() or int(text) < 2 * ROOM_SIZE or int(text) % ROOM_SIZE:
        raise ArgumentTypeError(f"must be a multiple of {ROOM_SIZE}, from {2 * ROOM_SIZE} up")
    return int(text)


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.cluster")
    parts = parser.add_subparsers(dest="part", required=True)
    comparing = parts.add_parser("processes", help="one web process against two")
    comparing.add_argument("--players", type=whole_rooms, default=600)
    comparing.add_argument("--daily", action="store_true", help="on one Daily, and not in rooms")
    soaking = parts.add_parser("soak", help="memory over waves of new players")
    soaking.add_argument("--players", type=whole_rooms, default=400, help="in each wave")
    soaking.add_argument("--minutes", type=float, default=10, help="no wave begins after this")
    given = parser.parse_args()
    try:
        if given.part == "processes":
            compare(given.players, given.daily)
        else:
            soak(given.players, given.minutes)
    except NotInstalled as missing:
        print(f"Skipped the cluster, which {missing}")


if __name__ == "__main__":
    main()
