"""The ideas that floors are built round: a shape in stone, and the course of a fire through it.

Each is drawn with x ahead and y to one side, and then stood anywhere on the field, any way round.
The field's edge serves as stone.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from emberfall.engine.generator.rng import Rng
from emberfall.engine.tactics import Tactics

Point: TypeAlias = tuple[int, int]


class Idea(StrEnum):
    LANE = "lane"
    POCKET = "pocket"
    CORNER = "corner"
    CROSSING = "crossing"
    GATE = "gate"


class Shape(NamedTuple):
    stone: list[Point]
    course: list[Point]
    """The first torch, then where the head of its front is after each turn."""
    clear: tuple[Point, ...] = ()
    """More that must be open ground."""


def _lane(rng: Rng) -> Shape:
    length = rng.between(3, 4)
    stone = [(x, y) for x in range(length) for y in (-1, 1)]
    if rng.one_in(2):  # The front leaves the lane, and turns.
        along = [(x, 0) for x in range(length - 3, length + 1)]
        return Shape(stone, along + [(length, y + 1) for y in range(rng.between(1, 2))])
    end = [(length, 0)] if rng.one_in(2) else []
    along = [(x, 0) for x in range(-1, rng.between(2, length))]
    return Shape(stone + end, [(-1, -1), *along], tuple((x, 0) for x in range(length)))


def _pocket(rng: Rng) -> Shape:
    width, near = rng.between(1, 2), rng.between(0, 1)
    stone = [(x, -1) for x in range(2)] + [(x, width) for x in range(near, 2)]
    stone += [(2, y) for y in range(width)]
    start, side = rng.between(-3, -2), rng.choose((-1, 1))
    course = [(start, side)] + [(x, 0) for x in range(start, rng.between(0, 2))]
    return Shape(stone, course, tuple((x, y) for x in range(2) for y in range(width)))


def _corner(rng: Rng) -> Shape:
    inner = [(x, 1) for x in range(-rng.between(1, 2), 1)] + [(0, 2)]
    outer = [(rng.between(2, 3), 0)]
    outer += [(outer[0][0], y) for y in range(1, rng.between(1, 3))]
    course = [(x, 0) for x in range(-rng.between(1, 2), 2)]
    return Shape(inner + outer, course + [(1, y + 1) for y in range(rng.between(1, 2))])


def _crossing(rng: Rng) -> Shape:
    posts = [(x, y) for x in (-1, 1) for y in (-1, 1)]
    arms = [rng.choose(((2 * x, y), (x, 2 * y))) for x, y in posts[2:]] + [(-1, 2)]
    course = [(-2, -y) for y in range(rng.between(1, 2), 0, -1)] + [(-2, 0), (-1, 0), (0, 0)]
    return Shape(posts + arms, course, ((1, 0), (0, 1), (0, -1)))


def _gate(rng: Rng) -> Shape:
    other = rng.between(3, 5)
    wall = [(0, y) for y in range(-8, 9) if y not in (0, other)]
    course = [(x, 0) for x in range(-rng.between(0, 1), rng.between(2, 3))]
    course += [(course[-1][0], y + 1) for y in range(rng.between(2, 3))]
    return Shape(wall, course, ((-1, 0), (-1, other), (0, other), (1, other)))


class Design(NamedTuple):
    draw: Callable[[Rng], Shape]
    is_shown_by: Callable[[Tactics], bool]


DESIGNS = {
    Idea.LANE: Design(_lane, Tactics.sweeps_a_lane),
    Idea.POCKET: Design(_pocket, Tactics.pens_a_shade),
    Idea.CORNER: Design(_corner, Tactics.bends_a_front),
    Idea.CROSSING: Design(_crossing, Tactics.crosses_ways),
    Idea.GATE: Design(_gate, Tactics.closes_a_way),
}
