"""The socket benchmark: `python -m bench.sockets`. docs/performance.md gives the method."""

import subprocess
import sys
from argparse import ArgumentParser

import msgspec

from bench.sockets.run import Figures

SCENARIOS = {
    "Baseline, 104 in rooms of 8": ("baseline", 104, 8),
    "104 in rooms of 8": ("rooms", 104, 8),
    "1,000 in rooms of 8": ("rooms", 1000, 8),
    "2,000 in rooms of 8": ("rooms", 2000, 8),
    "One room of 100": ("rooms", 100, 100),
    "1,000 on one Daily": ("daily", 1000, 0),
}


def measure(kind: str, racers: int, room_size: int) -> Figures:
    # A process each, because each has its own Django settings and database.
    command = [sys.executable, "-m", "bench.sockets.run", kind, str(racers), str(room_size)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=600).stdout
    return msgspec.json.decode(output, type=Figures)


def verdict(name: str, measured: float, target: float, *, at_least: bool = False) -> str:
    met = measured >= target if at_least else measured <= target
    sign = "≥" if at_least else "≤"
    return f"| {name} | {measured:.3g} | {sign} {target:g} | {'met' if met else 'MISSED'} |"


def main() -> None:
    ArgumentParser(prog="python -m bench.sockets", description=__doc__).parse_args()
    print("| Scenario | Moves | Lost | Moves per CPU s | Ack ms, p50 / p99 ", end="")
    print("| Progress ms, p50 / p99 | MB |\n" + "| --- " * 7 + "|")
    results = {}
    for name, scenario in SCENARIOS.items():
        results[name] = got = measure(*scenario)
        print(
            f"| {name} | {got.moves:,} | {got.lost} | {got.moves_per_cpu_second:,.0f} "
            f"| {got.ack_ms[0]:.0f} / {got.ack_ms[1]:.0f} "
            f"| {got.progress_ms[0]:.0f} / {got.progress_ms[1]:.0f} | {got.megabytes:.0f} |",
            flush=True,
        )
    baseline, hundred, thousand, most, *_ = (got.moves_per_cpu_second for got in results.values())
    print("\n| Measure | Measured | Target | |\n" + "| --- " * 4 + "|")
    print(verdict("Times the baseline, 1,000 racers", thousand / baseline, 15, at_least=True))
    print(verdict("Times the baseline, 2,000 racers", most / baseline, 15, at_least=True))
    print(verdict("Times the baseline, 104 racers", hundred / baseline, 10, at_least=True))
    print(verdict("CPU per move, 1,000 against 104", hundred / thousand, 1.5))
    for name, got in list(results.items())[2:]:
        print(verdict(f"{name}: moves lost", got.lost, 0))
        print(verdict(f"{name}: p99 acknowledgement, ms", got.ack_ms[1], 100))
        print(verdict(f"{name}: p99 progress, ms", got.progress_ms[1], 400))
    print(verdict("1,000 in rooms of 8: MB", results["1,000 in rooms of 8"].megabytes, 300))


if __name__ == "__main__":
    main()
