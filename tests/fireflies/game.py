"""Fireflies, the smallest whole game. It shows that the hub needs to know nothing about one.

Tapping a jar wakes or settles its firefly and the four beside it. Wake them all.
"""

from datetime import timedelta
from functools import reduce
from random import Random

from hub.protocol import (
    Badge,
    Game,
    Generated,
    IllegalMove,
    Json,
    Options,
    Ranking,
    Standing,
    Status,
    Step,
    Text,
    Track,
)

SIZE = 5
TAPS = 6
JARS = range(SIZE * SIZE)
MOVES = {f"tap {jar}": jar for jar in JARS}

Asleep = frozenset[int]


def tap(asleep: Asleep, jar: int) -> Asleep:
    row, column = divmod(jar, SIZE)
    return asleep ^ {x for x in JARS if abs(x // SIZE - row) + abs(x % SIZE - column) <= 1}


def track(time_limit: timedelta | None) -> Track:
    return Track("dusk", Text("Dusk"), Text("Six taps"), "dusk", Ranking.TIME, time_limit)


class Fireflies(Game[Asleep]):
    slug = "fireflies"
    title = Text("Fireflies")
    tagline = Text("Wake every firefly.")
    rules_version = 1
    tracks = race_tracks = (track(timedelta(minutes=5)),)
    free_tracks = (track(None),)
    badges = (Badge("glow", Text("Glow"), Text("Wake them all."), lambda result: result.won),)

    def generate(self, level: str, seed: int) -> Generated:
        roll = Random(seed).random  # The one method whose sequence Python promises to keep.
        taps = sorted(JARS, key=lambda _: roll())[:TAPS]
        asleep = sorted(reduce(tap, taps, Asleep()))
        return Generated(
            spec={"asleep": asleep, "solution": taps},
            line=tuple(f"tap {jar}" for jar in taps),
            facts={"asleep": len(asleep)},
            fingerprint=f"{sum(1 << jar for jar in asleep):x}",
        )

    def start(self, spec: Json, options: Options) -> Asleep:
        return Asleep(spec["asleep"])

    def apply(self, state: Asleep, move: str) -> Step[Asleep]:
        if not state:
            raise IllegalMove(Text("They are all awake already."))
        if move not in MOVES:
            raise IllegalMove(Text("Tap a jar from 0 to {last}.", last=JARS[-1]))
        return Step(tap(state, MOVES[move]))

    def view(self, state: Asleep) -> Json:
        return {"asleep": sorted(state)}

    def standing(self, state: Asleep) -> Standing:
        rows_awake = SIZE - len({jar // SIZE for jar in state})
        return Standing(Status.PLAYING if state else Status.WON, rows_awake, goal=SIZE)

    def glimpse(self, state: Asleep) -> Json:
        return self.view(state)

    def walkthrough(self, spec: Json) -> list[Json]:
        return [{"tap": jar} for jar in spec["solution"]]

    def review(self, spec: Json, facts: Json) -> Json:
        return {"jars": [[jar in spec["asleep"], jar in spec["solution"]] for jar in JARS]}


game = Fireflies()
