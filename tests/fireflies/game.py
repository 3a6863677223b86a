"""Fireflies, the smallest whole game. It shows that the hub needs to know nothing about one.

Tapping a jar wakes or settles its firefly and the four beside it. Wake them all.

In version 1 of the rules a tap stopped at the edge, and progress was counted in rows. From version
2 a tap wraps round to the far side, and every jar counts.
"""

from dataclasses import dataclass, replace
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
    Versioned,
)

SIZE = 5
TAPS = 6
JARS = range(SIZE * SIZE)
MOVES = {f"tap {jar}": jar for jar in JARS}


@dataclass(frozen=True)
class Jars:
    asleep: frozenset[int]
    wraps: bool

    def tap(self, jar: int) -> "Jars":
        row, column = divmod(jar, SIZE)
        near = {x for x in JARS if self._gap(x // SIZE, row) + self._gap(x % SIZE, column) <= 1}
        return replace(self, asleep=self.asleep ^ near)

    def _gap(self, one: int, other: int) -> int:
        gap = abs(one - other)
        return min(gap, SIZE - gap) if self.wraps else gap


def track(time_limit: timedelta | None) -> Track:
    return Track("dusk", Text("Dusk"), Text("Six taps"), "dusk", Ranking.TIME, time_limit)


class Fireflies(Game[Jars], Versioned):
    slug = "fireflies"
    title = Text("Fireflies")
    tagline = Text("Wake every firefly.")
    rules_version = 2
    tracks = race_tracks = (track(timedelta(minutes=5)),)
    free_tracks = (track(None),)
    badges = (Badge("glow", Text("Glow"), Text("Wake them all."), lambda result: result.won),)

    def generate(self, level: str, seed: int) -> Generated:
        roll = Random(seed).random  # The one method whose sequence Python promises to keep.
        taps = sorted(JARS, key=lambda _: roll())[:TAPS]
        asleep = sorted(reduce(Jars.tap, taps, Jars(frozenset(), wraps=True)).asleep)
        return Generated(
            spec={"asleep": asleep, "solution": taps, "wraps": True},
            line=tuple(f"tap {jar}" for jar in taps),
            facts={"asleep": len(asleep)},
            fingerprint=f"{sum(1 << jar for jar in asleep):x}",
        )

    def upgrade_spec(self, spec: Json, rules_version: int) -> Json:
        return {**spec, "wraps": False}

    def start(self, spec: Json, options: Options) -> Jars:
        return Jars(frozenset(spec["asleep"]), spec["wraps"])

    def apply(self, state: Jars, move: str) -> Step[Jars]:
        if not state.asleep:
            raise IllegalMove(Text("They are all awake already."))
        if move not in MOVES:
            raise IllegalMove(Text("Tap a jar from 0 to {last}.", last=JARS[-1]))
        return Step(state.tap(MOVES[move]))

    def view(self, state: Jars) -> Json:
        return {"asleep": sorted(state.asleep), "wraps": state.wraps}

    def standing(self, state: Jars) -> Standing:
        status = Status.PLAYING if state.asleep else Status.WON
        if state.wraps:
            return Standing(status, len(JARS) - len(state.asleep), goal=len(JARS))
        return Standing(status, SIZE - len({jar // SIZE for jar in state.asleep}), goal=SIZE)

    def glimpse(self, state: Jars) -> Json:
        return self.view(state)

    def walkthrough(self, spec: Json) -> list[Json]:
        return [{"tap": jar, "wraps": spec["wraps"]} for jar in spec["solution"]]

    def review(self, spec: Json, facts: Json) -> Json:
        return {"jars": [[jar in spec["asleep"], jar in spec["solution"]] for jar in JARS]}


game = Fireflies()
