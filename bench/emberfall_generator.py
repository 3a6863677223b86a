"""Time the Emberfall generator and test its floors: `python -m bench.emberfall_generator`.

recipe   floors that passing and then one strike clears, by exhaustive check
herds    par lines with three turns of fire, a shade that runs and a wind turned on live fire
greedy   floors cleared, with every lantern, by taking the most kills each turn
hasty    tries cleared by a hurried player, with other luck than the rating had
split    par lines that kill in more than one turn
near     floors whose par a search with eight times the budget beats by 3% or less
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean, median
from typing import NamedTuple

from tqdm import tqdm

from emberfall.engine.generator.floors import generate_floor
from emberfall.engine.generator.recipe import clearing_recipe
from emberfall.engine.line import play_line
from emberfall.engine.search.beam import improve_par
from emberfall.engine.search.playout import play_greedily, play_hastily
from emberfall.engine.tactics import Tactics

SHARES = ("recipe", "herds", "greedy", "hasty", "split", "near")
HASTY_TRIES = 10


class Trial(NamedTuple):
    seconds: float
    rating: int
    idea: str
    turns: int
    shares: dict[str, float]


def try_floor(number: int, times: int, challenged: int, seed: int) -> Trial:
    started = time.process_time()
    proved = generate_floor(number, seed)
    seconds = time.process_time() - started
    floor, par, luck = proved.floor, proved.par, Random(seed).randrange
    shares: dict[str, float] = {
        "recipe": clearing_recipe(floor) is not None,
        "herds": Tactics(floor, par.line).herds(),
        "greedy": not play_greedily(floor).survivors,
        "hasty": mean(not play_hastily(floor, luck).survivors for _ in range(HASTY_TRIES)),
        "split": sum(bool(turn.killed) for turn in play_line(floor, par.line)) > 1,
    }
    if seed < challenged:
        shares["near"] = improve_par(floor, par, times).score <= 1.03 * par.score
    return Trial(seconds, proved.rating or 0, str(proved.idea), len(par.line), shares)


def summarise(number: int, trials: list[Trial]) -> list[str]:
    seconds = [trial.seconds for trial in trials]
    shares = ([x.shares[name] for x in trials if name in x.shares] for name in SHARES)
    return [
        str(number),
        f"{median(seconds):.2f}",
        f"{max(seconds):.2f}",
        f"{median(trial.rating for trial in trials):.0f}",
        f"{mean(trial.turns for trial in trials):.1f}",
        *(f"{mean(each):.0%}" if each else "" for each in shares),
        " ".join(f"{idea} {n}" for idea, n in sorted(Counter(x.idea for x in trials).items())),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--floors", type=int, nargs="+", default=range(1, 14), help="their numbers")
    parser.add_argument("--count", type=int, default=50, help="floors of each number")
    parser.add_argument(
        "--challenged", type=int, default=50, help="how many meet the larger search"
    )
    parser.add_argument("--times", type=int, default=8, help="the larger search's budget")
    parser.add_argument("--processes", type=int, default=1, help="how many work at once")
    options = parser.parse_args()
    print(
        *(f"{x:>8}" for x in ("floor", "median s", "worst s", "rating", "turns", *SHARES, "ideas"))
    )
    with ProcessPoolExecutor(options.processes) as pool:
        for number in options.floors:
            one = partial(try_floor, number, options.times, options.challenged)
            results = pool.map(one, range(options.count))
            trials = list(tqdm(results, f"floor {number}", options.count, False, disable=None))
            print(*(f"{cell:>8}" for cell in summarise(number, trials)), flush=True)


if __name__ == "__main__":
    main()
