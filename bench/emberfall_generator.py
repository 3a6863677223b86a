"""Time the Emberfall generator and test its pars: `python -m bench.emberfall_generator`.

Strength is the mean score of three other players, as a share of par:

    greedy   takes the most points each turn, and keeps what it has if it gets stuck
    unaided  is the par search at its usual budget, not told the line that the floor was built on
    larger   is the par search at many times its budget, trying to beat the par
"""

import argparse
import time
from statistics import mean, median

from tqdm import tqdm

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.generator.floors import PAR_NODES, generate_floor
from emberfall.engine.line import Turn, play_turn
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.search.beam import find_par
from emberfall.engine.search.choices import choices
from emberfall.engine.search.model import Model

FLOORS = (1, 2, 3, 5, 7, 9)
"""One for each number of monsters."""

COLUMNS = ("floor", "monsters", "median s", "worst s", "greedy", "unaided", "larger", "most gain")


def greedy_score(floor: Floor) -> int:
    while floor.outcome is Outcome.PLAYING:
        model = Model(floor)
        safe = [
            play_turn(floor, Turn.lighting(lit, wind)).floor
            for wind, lit in choices(model, model.root, one_in=1, offset=0)
            if model.play(model.root, wind, lit)
        ]
        if not safe:
            break
        floor = max(safe, key=lambda after: (after.score, after.torches, after.field.fresh != 0))
    return floor.score


def searched_score(proved: ProvedFloor, times: int, *, told_par: bool) -> int:
    nodes = times * PAR_NODES * len(proved.floor.field.monsters)
    found = find_par(proved.floor, nodes, known=proved.par if told_par else None)
    return found.score if found else 0


def measure(number: int, count: int, challenged: int, times: int) -> list[str]:
    floors, seconds = [], []
    for seed in tqdm(range(count), desc=f"floor {number}", leave=False, disable=None):
        started = time.process_time()
        floors.append(generate_floor(number, seed))
        seconds.append(time.process_time() - started)
    sample = floors[:challenged]
    pars = [proved.par.score for proved in sample]
    greedy = [greedy_score(proved.floor) for proved in sample]
    unaided = [searched_score(proved, 1, told_par=False) for proved in sample]
    larger = [searched_score(proved, times, told_par=True) for proved in sample]
    return [
        str(number),
        str(len(floors[0].floor.field.monsters)),
        f"{median(seconds):.2f}",
        f"{max(seconds):.2f}",
        *(share_of_par(scores, pars) for scores in (greedy, unaided, larger)),
        f"+{max(score - par for score, par in zip(larger, pars, strict=True))}",
    ]


def share_of_par(scores: list[int], pars: list[int]) -> str:
    return f"{mean(score / par for score, par in zip(scores, pars, strict=True)):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--floors", type=int, nargs="+", default=FLOORS, help="floor numbers")
    parser.add_argument("--count", type=int, default=7, help="floors timed for each number")
    parser.add_argument("--challenged", type=int, default=3, help="how many of them are played")
    parser.add_argument("--times", type=int, default=8, help="the larger search's budget")
    options = parser.parse_args()
    print(*(f"{title:>9}" for title in COLUMNS))
    for number in options.floors:
        cells = measure(number, options.count, options.challenged, options.times)
        print(*(f"{cell:>9}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
