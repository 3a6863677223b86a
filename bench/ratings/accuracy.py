"""How well ratings come to order a population, and what its races are like."""

from collections import Counter
from collections.abc import Sequence
from statistics import correlation, stdev

from bench.ratings.site import Person, race_once_each
from hub.races.models import Ghost, GhostKind, Lane
from hub.races.rotation import LANES
from hub.ratings.scale import SETTLED_AFTER

TARGET = 0.9


def measure(people: Sequence[Person], races: int) -> None:
    print(f"\n| {len(people)} players | Figure |\n| --- | --- |")
    for number in range(1, races + 1):
        race_once_each(people)
        if number in (SETTLED_AFTER, races):
            figure = _rank_correlation(people)
            verdict = f", target {TARGET} {'met' if figure >= TARGET else 'MISSED'}"
            title = f"Rank correlation with true skill after {number} races each"
            print(f"| {title} | {figure:.3f}{verdict if number == races else ''} |", flush=True)
    print(f"| Standard deviation of ratings | {stdev(x.rating.mu for x in people):.0f} |")
    by_skill, fifth = sorted(people, key=lambda each: each.slowness), len(people) // 5
    groups = {"A settled player": people, "The best fifth": by_skill[:fifth]}
    for name, group in (groups | {"The weakest fifth": by_skill[-fifth:]}).items():
        print(f"| {name} wins a race of four | {_share_won(group):.1%} |")
    kinds = Counter(Ghost.objects.values_list("kind", flat=True))
    counts = [Lane.objects.count(), kinds[GhostKind.RECORDING], kinds[GhostKind.PACER]]
    shares = " / ".join(f"{each / sum(counts):.1%}" for each in counts)
    print(f"| Lanes that were live / recordings / pacers | {shares} |", flush=True)


def _rank_correlation(people: Sequence[Person]) -> float:
    ratings = [each.rating.mu for each in people]
    return correlation(_ranks(ratings), _ranks([-each.slowness for each in people]))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    order = sorted(values)
    return [order.index(each) + (order.count(each) - 1) / 2 for each in values]


def _share_won(people: Sequence[Person]) -> float:
    theirs = Lane.objects.filter(seat__player__in=[each.player for each in people])
    settled = theirs.filter(is_provisional=False, rivals=LANES - 1)
    return settled.filter(place=1).count() / max(1, settled.count())
