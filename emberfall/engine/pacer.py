"""A computed rival for a race: a stronger one scores more, and thinks for less time."""

from collections.abc import Iterator
from itertools import accumulate
from math import exp, hypot
from random import Random
from statistics import NormalDist

from emberfall.engine.floor import Floor, Outcome
from emberfall.engine.line import Line, play_line
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.search.playout import play_hastily
from hub.protocol import TimedMove

NODES = 160
"""No further line is begun once this many have been spent."""
LEAST_SHARE, MOST_SHARE = 0.25, 0.95
"""Of par, in the worst and the best form."""
NEAR_ENOUGH = 0.07
LUCK = 0.7
"""How much one player's form varies between races, where players differ by 1."""

TYPICAL_MS = 90_000
LONGEST_MS = 280_000
SKILL_SPREAD, TIME_SPREAD = 0.35, 0.2
"""Of the logarithm of the time, between players and between races."""
TAP_MS = 350
THOUGHT = {"wind": 1.0, "light": 1.5, "blaze": 0.7, "resign": 2.0}
FIRST_LOOK = 3.0
"""The thought before each kind of move, and before the first, as parts of the whole."""

_NORMAL = NormalDist()


def pace(proved: ProvedFloor, strength: float, rng: Random) -> tuple[TimedMove, ...]:
    skill = _NORMAL.inv_cdf(strength)
    form = _NORMAL.cdf(rng.gauss(skill, LUCK) / hypot(1, LUCK))
    total_ms = min(TYPICAL_MS * exp(rng.gauss(-SKILL_SPREAD * skill, TIME_SPREAD)), LONGEST_MS)
    line, end = _nearest_line(proved, LEAST_SHARE + form * (MOST_SHARE - LEAST_SHARE), rng)
    moves = list(_spell(proved.floor, line))
    if end.outcome is Outcome.PLAYING:
        moves.append("resign")
    return _timed(moves, total_ms, rng)


def _nearest_line(proved: ProvedFloor, share: float, rng: Random) -> tuple[Line, Floor]:
    found = {}
    for line, end in _lines(proved, rng):
        miss = abs(end.score / proved.par.score - share)
        found[miss] = line, end
        if miss < NEAR_ENOUGH:
            break
    return found[min(found)]


def _lines(proved: ProvedFloor, rng: Random) -> Iterator[tuple[Line, Floor]]:
    """Yield the par line, and lines that lose its thread at some turn, each with how it ends."""
    par = proved.par.line
    floors = [proved.floor, *(after for after, _ in play_line(proved.floor, par))]
    yield par, floors[-1]
    spent = 0
    while spent < NODES:
        followed = rng.randrange(len(par))
        rest, _survivors, nodes = play_hastily(floors[followed], rng.randrange)
        spent += nodes + 1
        *_, end = floors[followed], *(after for after, _ in play_line(floors[followed], rest))
        yield (*par[:followed], *rest), end


def _spell(floor: Floor, line: Line) -> Iterator[str]:
    """Unlike `write_moves`, leave the wind alone when it is already right."""
    wind = floor.wind
    for number, turn in enumerate(line, start=1):
        if turn.wind is not wind:
            wind = turn.wind
            yield f"wind {wind.name}"
        yield from (f"light {row} {column}" for row, column in turn.light)
        yield f"blaze {number}"


def _timed(moves: list[str], total_ms: float, rng: Random) -> tuple[TimedMove, ...]:
    thoughts = [THOUGHT[move.split()[0]] * rng.lognormvariate(0, 0.6) for move in moves]
    thoughts[0] += FIRST_LOOK
    unit_ms = max(0, total_ms - TAP_MS * len(moves)) / sum(thoughts)
    times = accumulate(TAP_MS + round(thought * unit_ms) for thought in thoughts)
    return tuple(map(TimedMove, times, moves))
