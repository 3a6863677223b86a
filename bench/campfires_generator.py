"""Measure the Campfires generator's CPU time a board, beside its peer queens-generator.

Run it with `python -m bench.campfires_generator`. The peer is installed into a throwaway
environment and is never a dependency.
"""

import argparse
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from campfires.game import game

PEER = "queens-generator==0.1.0"
PEER_SCRIPT = """
import random, sys, time
from speed_stars import generate_speed_stars_puzzle

for seed in range(int(sys.argv[2])):
    random.seed(seed)
    began = time.process_time()
    generate_speed_stars_puzzle(grid_size=int(sys.argv[1]))
    print(time.process_time() - began, flush=True)
"""
INSTALL_SECONDS = 120


class Target(NamedTuple):
    level: str
    peer_size: int
    speedup: int


# The peer takes minutes over a 10×10 board, so Hard is held against its 8×8.
TARGETS = (Target("easy", 6, 30), Target("medium", 8, 80), Target("hard", 8, 15))

COLUMNS = "{:<8}{:>8}{:>10}{:>11}{:>9}{:>12}{:>26}{:>9}{:>8}"
HEADINGS = "level", "boards", "distinct", "median ms", "p99 ms", "p99/median"
PEER_HEADINGS = "peer median ms", "speedup", "target"


def time_ours(level: str, boards: int) -> tuple[list[float], int]:
    """Return the CPU seconds of each board, proofs included, and how many were distinct."""
    times, fingerprints = [], set()
    for seed in tqdm(range(boards), desc=level, leave=False, disable=None):
        began = time.process_time()
        fingerprints.add(game.generate(level, seed).fingerprint)
        times.append(time.process_time() - began)
    return times, len(fingerprints)


@contextmanager
def peer_python() -> Iterator[Path]:
    with TemporaryDirectory(prefix="campfires-peer-") as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        install = [str(python), "-m", "pip", "install", PEER]
        subprocess.run(install, check=True, capture_output=True, timeout=INSTALL_SECONDS)
        yield python


def time_peer(python: Path, size: int, boards: int, seconds: float) -> list[float]:
    """Return the CPU seconds of each board finished in time. The cut-off favours the peer."""
    command = [str(python), "-c", PEER_SCRIPT, str(size), str(boards)]
    try:
        printed = subprocess.run(command, check=True, capture_output=True, timeout=seconds).stdout
    except subprocess.TimeoutExpired as cut_off:
        printed = cut_off.stdout or b""
    return [float(line) for line in printed.split()]


def time_peer_sizes(boards: int, seconds: float) -> dict[int, list[float]]:
    sizes = sorted({target.peer_size for target in TARGETS})
    print(f"Running {PEER} for up to {seconds:g} s a size", file=sys.stderr)
    try:
        with peer_python() as python:
            return {size: time_peer(python, size, boards, seconds) for size in sizes}
    except subprocess.SubprocessError:
        print(f"{PEER} could not be installed or run, so it is left out", file=sys.stderr)
        return {}


def row(target: Target, boards: int, peer_times: list[float]) -> str:
    times, distinct = time_ours(target.level, boards)
    middle, p99 = median(times), quantiles(times, n=100, method="inclusive")[-1]
    peer = speedup = "–"
    if peer_times:
        size, peer_middle = target.peer_size, median(peer_times)
        peer = f"{peer_middle * 1000:.0f} ({len(peer_times)} of {size}×{size})"
        speedup = f"{peer_middle / middle:.0f}×"
    ours = f"{middle * 1000:.1f}", f"{p99 * 1000:.1f}", f"{p99 / middle:.1f}"
    return COLUMNS.format(
        target.level, boards, distinct, *ours, peer, speedup, f"{target.speedup}×"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1000, help="boards a level (default: 1000)")
    parser.add_argument("--peer-seconds", type=float, default=60, help="a size (default: 60)")
    parser.add_argument("--skip-peer", action="store_true", help="measure our generator alone")
    options = parser.parse_args()
    if options.boards < 2:
        parser.error("--boards must be at least 2")

    peer = {} if options.skip_peer else time_peer_sizes(options.boards, options.peer_seconds)
    print(COLUMNS.format(*HEADINGS, *PEER_HEADINGS))
    for target in TARGETS:
        print(row(target, options.boards, peer.get(target.peer_size, [])), flush=True)


if __name__ == "__main__":
    main()
