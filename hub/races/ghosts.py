"""Making ghosts: another player's run played back, or one that the game computes."""

import secrets
from collections.abc import Iterable, Iterator
from typing import Any

from hub.attempts.actions import VERDICTS
from hub.attempts.models import Attempt, Outcome
from hub.attempts.queries import states
from hub.catalog import GameTrack
from hub.protocol import Game, Options, Paced, Standing
from hub.puzzles.models import Puzzle
from hub.races.models import Ghost, GhostKind
from hub.ratings.scale import Skill, pacers_near, strength_of


def recording_of(attempt: Attempt, skill: Skill | None = None) -> Ghost:
    return Ghost(
        kind=GhostKind.RECORDING,
        attempt=attempt,
        trail=_trail(_standings(attempt.puzzle.rules, states(attempt))),
        outcome=attempt.outcome,
        finished_ms=attempt.elapsed_ms,
        progress=attempt.progress,
        score=attempt.score,
        **(skill._asdict() if skill else {}),
    )


def pacers(track: GameTrack, puzzle: Puzzle, mu: float, count: int) -> list[Ghost]:
    """None, if the game supplies none."""
    if not isinstance(track.game, Paced):
        return []
    return [_pacer(track, puzzle, skill) for skill in pacers_near(mu, count)]


def _pacer(track: GameTrack, puzzle: Puzzle, skill: Skill) -> Ghost:
    standings = _standings(track.game, _paced_states(track, puzzle, skill))
    last_ms, last = standings[-1]
    outcome = VERDICTS.get(last.status, Outcome.EXPIRED)
    return Ghost(
        kind=GhostKind.PACER,
        trail=_trail(standings),
        outcome=outcome,
        finished_ms=(track.limit_ms or last_ms) if outcome == Outcome.EXPIRED else last_ms,
        progress=last.progress,
        score=last.score,
        **skill._asdict(),
    )


def _paced_states(track: GameTrack, puzzle: Puzzle, skill: Skill) -> Iterator[tuple[int, Any]]:
    """Its moves go through the rules and stop at the time limit, as anyone's do."""
    game, spec = track.game, puzzle.current_spec
    state = game.start(spec, Options())
    yield 0, state
    assert isinstance(game, Paced)
    for ms, move in game.pace(spec, track.level, strength_of(skill), secrets.randbits(63)):
        if track.limit_ms and ms >= track.limit_ms:
            return
        state = game.apply(state, move).state
        yield ms, state


def _standings(game: Game[Any], played: Iterable[tuple[int, Any]]) -> list[tuple[int, Standing]]:
    return [(ms, game.standing(state)) for ms, state in played]


def _trail(standings: Iterable[tuple[int, Standing]]) -> list[list[int]]:
    trail, last = [], (0, 0)
    for ms, standing in standings:
        if (standing.progress, standing.score) != last:
            last = (standing.progress, standing.score)
            trail.append([ms, *last])
    return trail
