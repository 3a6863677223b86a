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
CEILING = 1800
"""Only a settled rating goes higher, and only by beating people."""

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


class Contest(NamedTuple):
    """All that one race tells about one racer."""

    rivals: tuple[Rival, ...]
    has_finished: bool = True
    as_guest: bool = False
    may_lose: bool = True


def after(contest: Contest, skill: Skill, races: int) -> tuple[Skill, int]:
    """The racer's skill afterwards, and how many of their races then count towards settling."""
    # A guest may have had a scout. So their races do not move an account's rating, and an
    # account starts out as unsure as a newcomer.
    if contest.as_guest and races:
        return skill, races
    before = skill if races or contest.as_guest else Skill(skill.mu, NEW.sigma)
    by_people = _rate(before, [each for each in contest.rivals if not each.is_pacer])
    if skill.mu > CEILING and contest.has_finished:
        mu, sigma = by_people  # Pacers cannot lift them, so must not drag them down either.
    else:
        mu, sigma = _rate(before, contest.rivals)
    if mu > skill.mu:
        mu = min(mu, max(CEILING, by_people.mu if races >= SETTLED_AFTER else skill.mu))
    if (mu, sigma) == before or (mu < skill.mu and not contest.may_lose):
        return skill, races
    if contest.as_guest:
        return Skill(mu, max(sigma, GUEST_SIGMA)), races
    return Skill(mu, sigma), races + 1


def _rate(skill: Skill, rivals: Sequence[Rival]) -> Skill:
    """The model compares in pairs, so the order of the rivals among themselves does not matter."""
    if not rivals:
        return skill
    teams = [[_MODEL.rating(*each)] for each in (skill, *(rival.skill for rival in rivals))]
    ranks = [float(each) for each in (Finish.LEVEL, *(rival.finish for rival in rivals))]
    [rated], *_ = _MODEL.rate(teams, ranks)
    return Skill(rated.mu, rated.sigma)
