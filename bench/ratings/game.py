"""A game that is won in one move, so that the simulation chooses every solve time itself."""

from datetime import timedelta
from math import exp
from random import Random
from statistics import NormalDist

from hub.protocol import (
    Game,
    Generated,
    Json,
    Options,
    Ranking,
    Standing,
    Status,
    Step,
    Text,
    TimedMove,
    Track,
)

# Standard deviations of the log of a solve time.
BETWEEN_PLAYERS, BETWEEN_RACES, BETWEEN_BOARDS = 0.5, 0.35, 0.3
MEDIAN_MS = 300_000
TRACK = Track("race", Text("Race"), Text("Race"), "only", Ranking.TIME, timedelta(minutes=30))


def solve_ms(spec: Json, slowness: float, chance: Random) -> int:
    return round(MEDIAN_MS * exp(spec["difficulty"] + slowness + chance.gauss(0, BETWEEN_RACES)))


class Simulated(Game[bool]):
    slug, title, tagline, rules_version = "simulated", Text("Simulated"), Text("Simulated"), 1
    tracks, race_tracks = (), (TRACK,)

    pacer_bias = 0.0
    """How much slower pacers are than the players whom they stand for, in log time."""

    def generate(self, level: str, seed: int) -> Generated:
        spec = {"difficulty": Random(seed).gauss(0, BETWEEN_BOARDS)}
        return Generated(spec, ("solve",), {}, str(seed))

    def start(self, spec: Json, options: Options) -> bool:
        return False

    def apply(self, state: bool, move: str) -> Step[bool]:
        return Step(True)

    def standing(self, state: bool) -> Standing:
        return Standing(Status.WON if state else Status.PLAYING, int(state), 1)

    def pace(self, spec: Json, level: str, strength: float, seed: int) -> tuple[TimedMove, ...]:
        slowness = self.pacer_bias - NormalDist(0, BETWEEN_PLAYERS).inv_cdf(strength)
        return (TimedMove(solve_ms(spec, slowness, Random(seed)), "solve"),)

    def view(self, state: bool) -> Json:
        return {}

    glimpse = view

    def walkthrough(self, spec: Json) -> list[Json]:
        return []

    def review(self, spec: Json, facts: Json) -> Json:
        return {}


game = Simulated()
