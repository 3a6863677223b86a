"""What a rating means."""

from statistics import NormalDist
from typing import NamedTuple


class Skill(NamedTuple):
    mu: float
    sigma: float
    """How far from the truth `mu` may be."""

    @property
    def shown(self) -> int:
        return round(self.mu)


NEW = Skill(1500, 350)
SETTLED_AFTER = 8
"""Races. Until then a rating is provisional."""

PLAYERS = NormalDist(NEW.mu, 300)
PACER_SIGMA = 100
WEAKEST_PACER, STRONGEST_PACER = 900, 2100


def pacer_near(mu: float) -> Skill:
    return Skill(min(max(mu, WEAKEST_PACER), STRONGEST_PACER), PACER_SIGMA)


def strength_of(pacer: Skill) -> float:
    """As `Paced.pace` takes it."""
    return PLAYERS.cdf(pacer.mu)
