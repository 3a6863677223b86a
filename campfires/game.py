"""Campfires as the hub sees it: the engine behind the `Game` protocol."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from campfires.badges import BADGES
from campfires.engine import hints
from campfires.engine.fingerprint import fingerprint
from campfires.engine.generator import generate
from campfires.engine.generator.proof import Proof
from campfires.engine.generator.recipes import RECIPES
from campfires.engine.grader import Level
from campfires.engine.marks import History
from campfires.engine.meadow import Meadow
from campfires.engine.play import Play
from campfires.engine.squares import each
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
    Track,
)


def _track(level: Level, title: Text, minutes: int) -> Track:
    return Track(
        slug=level.value,
        title=title,
        blurb=Text("{size}×{size}", size=RECIPES[level].size),
        level=level.value,
        ranking=Ranking.TIME,
        time_limit=timedelta(minutes=minutes),
    )


class Campfires(Game[Play]):
    slug = "campfires"
    title = Text("Campfires")
    tagline = Text("Light one fire in every row, column and camp, and let no two touch.")
    rules_version = 1
    tracks = (
        _track(Level.EASY, Text("Easy"), 5),
        _track(Level.MEDIUM, Text("Medium"), 10),
        _track(Level.HARD, Text("Hard"), 20),
    )
    free_tracks = tuple(replace(t, time_limit=None, options=Options(hints=3)) for t in tracks)
    race_tracks = tracks
    badges = BADGES

    def generate(self, level: str, seed: int) -> Generated:
        proof = generate(Level(level), seed)
        meadow = proof.meadow
        return Generated(
            spec={"rows": list(meadow.rows), "solution": list(proof.answer)},
            line=tuple(f"fire {square}" for square in each(meadow.grid.fires(proof.answer))),
            facts=_facts(proof),
            fingerprint=fingerprint(meadow),
        )

    def start(self, spec: Json, options: Options) -> Play:
        return Play.begin(Meadow.from_rows(spec["rows"]), tuple(spec["solution"]), options.hints)

    def apply(self, state: Play, move: str) -> Step[Play]:
        state = state.after(move)
        if state.hint is None:
            return Step(state)
        return Step(state, ({"type": "hint", **state.hint.as_json(state.meadow.size)},))

    def view(self, state: Play) -> Json:
        size = state.meadow.size
        return {
            "rows": list(state.meadow.rows),
            "marks": state.marks.drawn(size),
            "undo": _undo_stack(state.history),
            "hints_left": state.hints_left,
            "hint": state.hint.as_json(size) if state.hint else None,
        }

    def standing(self, state: Play) -> Standing:
        return Standing(
            status=Status.WON if state.solved else Status.PLAYING,
            progress=state.steady_fires,
            goal=state.meadow.size,
            hints_used=state.hints_used,
        )

    def glimpse(self, state: Play) -> Json:
        """List what a race's spectator may see."""
        return {"marks": state.marks.drawn(state.meadow.size)}

    def walkthrough(self, spec: Json) -> list[Json]:
        """Return hints from the empty meadow to the solve. They give the answer away."""
        meadow = Meadow.from_rows(spec["rows"])
        return [hint.as_json(meadow.size) for hint in hints.walkthrough(meadow)]


def _facts(proof: Proof) -> Json:
    return {
        "level": str(proof.grade.level),
        "solutions": {"search": len(proof.by_search), "sat": len(proof.by_sat)},
        "deductions": dict(Counter(step.technique.value for step in proof.grade.trace)),
        "camp_sizes": [camp.squares.bit_count() for camp in proof.meadow.camps],
    }


def _undo_stack(history: History) -> list[list[list[int | str]]]:
    """For each gesture, oldest first, list the squares it changed and their marks before."""
    return [
        [[square, before.at(square)] for square in each(before.differences(after))]
        for before, after in pairwise(reversed(list(history)))
    ]


game = Campfires()
