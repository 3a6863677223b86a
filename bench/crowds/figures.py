"""What a scenario measures, and how it stands against its targets."""

from collections.abc import Iterable
from typing import NamedTuple

Figures = dict[str, float]
"""By a name that gives the unit, such as "To the board, p99 s"."""


class Target(NamedTuple):
    name: str
    measured: float
    most: float

    @property
    def is_met(self) -> bool:
        return self.measured <= self.most


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) * percent // 100, len(ordered) - 1)]


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
