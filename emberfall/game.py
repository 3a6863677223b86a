"""Emberfall as the hub sees it."""

from datetime import timedelta
from random import Random

from emberfall.badges import BADGES
from emberfall.engine import analysis, pacer, review, views
from emberfall.engine.generator.floors import generate_floors
from emberfall.engine.imitation import imitation_moves
from emberfall.engine.levels import RACE, TRIAL, climb_level, read_level
from emberfall.engine.moves import play_move, write_moves
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.run import Phase, Run
from hub.protocol import (
    Analysable,
    Analysis,
    Game,
    Generated,
    Imitable,
    Json,
    Options,
    Paced,
    Playthrough,
    Ranking,
    Staged,
    Standing,
    Status,
    Step,
    Text,
    TimedMove,
    Track,
    Versioned,
)

_ENDINGS = {Phase.WON: Status.WON, Phase.LOST: Status.LOST}


class Emberfall(Game[Run], Staged[Run], Imitable, Paced, Analysable, Versioned):
    slug = "emberfall"
    title = Text("Emberfall")
    tagline = Text("Light the grass, turn the wind, and keep the villages standing.")
    rules_version = 2
    tracks: tuple[Track, ...] = (
        Track(
            slug="trial",
            title=Text("Trial"),
            blurb=Text("Three floors"),
            level=TRIAL,
            ranking=Ranking.SCORE,
            time_limit=None,
        ),
    )
    free_tracks: tuple[Track, ...] = (
        Track(
            "climb",
            Text("Climb"),
            Text("No last floor"),
            climb_level(1),
            Ranking.SCORE,
            time_limit=None,
            since_version=2,
            stage_title=Text("Floor reached"),
        ),
    )
    race_tracks: tuple[Track, ...] = (
        Track(
            "floor",
            Text("Floor"),
            Text("One floor"),
            RACE,
            Ranking.SCORE,
            timedelta(minutes=5),
            since_version=2,
        ),
    )
    badges = BADGES
    analysis_version = 1
    difficulties = ()

    def generate(self, level: str, seed: int) -> Generated:
        numbers, endless = read_level(level)
        floors = generate_floors(numbers, seed)
        return Generated(
            spec={"endless": endless, "floors": [proved.to_json() for proved in floors]},
            line=tuple(write_moves([proved.par.line for proved in floors])),
            facts={
                "par": sum(proved.par.score for proved in floors),
                "floors": [review.facts(proved) for proved in floors],
            },
            fingerprint=review.fingerprint(proved.floor.field for proved in floors),
        )

    def upgrade_spec(self, spec: Json, rules_version: int) -> Json:
        return spec  # Version 2 only adds pieces, which an older server could not read.

    def start(self, spec: Json, options: Options) -> Run:
        return Run.begin(_floors(spec), endless=spec["endless"])

    def apply(self, state: Run, move: str) -> Step[Run]:
        return Step(*play_move(state, move))

    def view(self, state: Run) -> Json:
        return views.view(state)

    def standing(self, state: Run) -> Standing:
        status = _ENDINGS.get(state.phase, Status.PLAYING)
        return Standing(status, progress=state.burned, goal=state.monsters, score=state.score)

    def next_level(self, state: Run) -> str | None:
        """Name the floor that a climb is waiting for, if it is waiting."""
        return self.upcoming_level(state) if state.phase is Phase.WAITING else None

    def upcoming_level(self, state: Run) -> str | None:
        """Name the floor that a climb will want next, so that it can be made in good time."""
        return climb_level(state.floor.number + 1) if state.endless and not state.over else None

    def deal(self, state: Run, spec: Json) -> Step[Run]:
        """Give a waiting climb the floor that `next_level` named."""
        return Step(state.deal(_floors(spec)[0]))

    def imitate(self, spec: Json, seed: int) -> tuple[str, ...]:
        return tuple(imitation_moves(_floors(spec), Random(seed)))

    def pace(self, spec: Json, level: str, strength: float, seed: int) -> tuple[TimedMove, ...]:
        (floor,) = _floors(spec)  # A race is on one floor.
        return pacer.pace(floor, strength, Random(seed))

    def analyse(self, playthrough: Playthrough) -> Analysis:
        floors = [floor for spec in playthrough.specs for floor in _floors(spec)]
        return Analysis({"floors": analysis.analyse(floors, playthrough.moves)})

    def explain(self, playthrough: Playthrough, findings: Json) -> Json:
        return findings  # The template has the words.

    def glimpse(self, state: Run) -> Json:
        return views.glimpse(state)

    def walkthrough(self, spec: Json) -> list[Json]:
        """Return each floor's par line. It is not for a player whose run is still open."""
        return [views.walkthrough(proved) for proved in _floors(spec)]

    def review(self, spec: Json, facts: Json) -> Json:
        floors = [review.facts(proved) | views.walkthrough(proved) for proved in _floors(spec)]
        return {"par": facts["par"], "floors": floors}


def _floors(spec: Json) -> tuple[ProvedFloor, ...]:
    return tuple(ProvedFloor.from_json(floor) for floor in spec["floors"])


game = Emberfall()
