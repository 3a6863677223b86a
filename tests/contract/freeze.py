"""Writes the frozen logs of a game's present rules version.

    python -m tests.contract.freeze PACKAGE [MOVE ...]

Each level gets its winning line, and runs of moves drawn at random from the winning lines. Name any
other moves that should be drawn, such as `undo`.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random

from hub.protocol import IllegalMove, Options, Staged, Status

FOLDER = Path(__file__).parent / "logs"
RANDOM_RUNS = 3
RANDOM_MOVES = 60


def path_of(slug, rules_version):
    return FOLDER / f"{slug}-{rules_version}.jsonl"


def summary(standing):
    return [standing.status, standing.progress, standing.goal, standing.score, standing.hints_used]


class Recorder:
    def __init__(self, game, level, hints, puzzle):
        self.game, self.log = game, []
        self.state = game.start(puzzle.spec, Options(hints=hints))
        self.record = {"level": level, "hints": hints, "spec": puzzle.spec, "log": self.log}

    def play(self, line):
        for move in line:
            self._note("move", move, self.game.apply(self.state, move).state)

    def play_first_legal(self, moves):
        for move in moves:
            with suppress(IllegalMove):
                return self.play([move])
        return None

    def go_on(self, moves):
        """Deal the next stage, if one of `moves` asks for it."""
        game, version = self.game, self.game.rules_version
        for move in moves:
            with suppress(IllegalMove):
                if level := game.next_level(game.apply(self.state, move).state):
                    self.play([move])
                    stage = game.generate(level, 0)
                    body = json.dumps(stage.spec if version == 1 else [version, stage.spec])
                    self._note("deal", body, game.deal(self.state, stage.spec).state)
                    return

    def wander(self, moves, rng):
        for _ in range(RANDOM_MOVES):
            if self.game.standing(self.state).status is Status.PLAYING:
                self.play_first_legal(rng.sample(moves, len(moves)))

    def _note(self, kind, body, state):
        self.state = state
        self.log.append([kind, body, summary(self.game.standing(state))])


def records(game, other_moves):
    tracks = (*game.tracks, *game.race_tracks, *game.free_tracks)
    hints = {track.level: track.options.hints for track in tracks}
    puzzles = {level: game.generate(level, 0) for level in hints}
    moves = sorted({*other_moves, *(move for each in puzzles.values() for move in each.line)})
    for level, puzzle in puzzles.items():
        won = Recorder(game, level, hints[level], puzzle)
        won.play(puzzle.line)
        if isinstance(game, Staged):
            won.go_on(moves)
            won.wander(moves, Random(0))
        yield won.record
        for seed in range(RANDOM_RUNS):
            run = Recorder(game, level, hints[level], puzzle)
            run.wander(moves, Random(seed))
            yield run.record


if __name__ == "__main__":
    game = import_module(f"{sys.argv[1]}.game").game
    path = path_of(game.slug, game.rules_version)
    if path.exists():
        sys.exit(f"{path} is frozen. If its logs no longer replay, raise rules_version.")
    lines = [json.dumps(record, separators=(",", ":")) for record in records(game, sys.argv[2:])]
    path.write_text("\n".join(lines) + "\n")
