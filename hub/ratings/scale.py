"""What a rating means, and how a race moves it. docs/ratings.md argues for the figures."""

from collections.abc import Sequence
from enum import IntEnum
from statistics import NormalDist
from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull


class Skill(NamedTuple):
    mu: float
    sigma: float
    """How far from the truth `mu` may be."""

    @property
    def shown(self) -> int:
        return round(self.mu)


NEW = Skill(1500, 200)
SETTLED_AFTER = 8
"""Races with an account. Until then a rating is provisional."""
GUEST_SIGMA = 100
"""A guest's rating gets no surer than this."""

PLAYERS = NormalDist(NEW.mu, 300)
PACER_SIGMA = 100
PACER_GAP = 100
WEAKEST_PACER, STRONGEST_PACER = 900, 2100
PACERS_CEILING = 1800

# `beta` is how much one player varies between races, and `tau` how much their skill may drift.
# `gamma` damps the growth of certainty, since one race's comparisons all share that race's luck.
_MODEL = ThurstoneMostellerFull(beta=210, tau=10, gamma=lambda *_: 0.6)


def pacers_near(mu: float, count: int) -> list[Skill]:
    """Evenly spaced around `mu`, at round numbers."""
    width = (count - 1) * PACER_GAP
    weakest = min(max(round(mu - width / 2, -1), WEAKEST_PACER), STRONGEST_PACER - width)
    return [Skill(weakest + each * PACER_GAP, PACER_SIGMA) for each in range(count)]


def strength_of(pacer: Skill) -> float:
    """As `Paced.pace` takes it."""
    return PLAYERS.cdf(pacer.mu)


class Finish(IntEnum):
    """Where a rival came, beside the racer who is being rated."""

    AHEAD = 0
    LEVEL = 1
    BEHIND = 2


class Rival(NamedTuple):
    skill: Skill
    finish: Finish
    is_pacer: bool = False


def after_finishing(skill: Skill, rivals: Sequence[Rival]) -> Skill:
    """Pacers lift nobody past their ceiling. Above it they could only hurt, so do not count."""
    by_people = after(skill, [each for each in rivals if not each.is_pacer])
    if skill.mu > PACERS_CEILING:
        return by_people
    by_all = after(skill, rivals)
    return by_all._replace(mu=min(by_all.mu, max(PACERS_CEILING, by_people.mu)))


def after(skill: Skill, rivals: Sequence[Rival]) -> Skill:
    """The model compares in pairs, so the order of the rivals among themselves does not matter."""
    if not rivals:
        return skill
    teams = [[_MODEL.rating(*each)] for each in (skill, *(rival.skill for rival in rivals))]
    ranks = [float(each) for each in (Finish.LEVEL, *(rival.finish for rival in rivals))]
    [rated], *_ = _MODEL.rate(teams, ranks)
    return Skill(rated.mu, rated.sigma)
