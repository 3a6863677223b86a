"""The rule of a season: points for places, and each player's best days."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

FIRST_POINTS = (30, 25, 22, 20)
"""Each later place is worth one fewer, down to `LEAST_POINTS`."""
LEAST_POINTS = 1


def points_for(place: int) -> int:
    if place <= len(FIRST_POINTS):
        return FIRST_POINTS[place - 1]
    return max(LEAST_POINTS, FIRST_POINTS[-1] - (place - len(FIRST_POINTS)))


def places(sort_keys: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    """Each player and their place. Lower keys are better, and equal ones share a place."""
    order = sorted(sort_keys.values())
    return ((player, bisect_left(order, key) + 1) for player, key in sort_keys.items())


def best_of(days: Iterable[int], count: int) -> list[int]:
    return sorted(days, reverse=True)[:count]
