"""What a floor's number decides."""

from dataclasses import dataclass

from emberfall.engine.generator.ideas import Idea
from emberfall.engine.generator.rng import Rng
from emberfall.engine.monsters import Kind

FIRST_BRUSH, FIRST_TROLL, FIRST_WATER, FIRST_HOUND = 7, 9, 10, 12
FIRST_SHORT_NIGHT = 8
FIRST_MIXED = 13
"""From here on, a floor draws on all of the above."""

_MONSTERS = (3, 4, 5, 5, 6, 6, 7, 7, 8)
_LEAST_RATING = (0, 14, 24, 33, 36, 39, 45, 46, 50, 50, 53, 57, 60)
_BAND_WIDTH = 24


@dataclass(frozen=True, slots=True)
class Depth:
    ideas: tuple[Idea, ...]
    monsters: int
    newer_kinds: tuple[Kind, ...]
    has_brush: bool
    has_water: bool
    has_short_night: bool
    resists_greed: bool
    """Taking the most kills each turn must not clear it."""

    def draw_kinds(self, rng: Rng) -> tuple[Kind, ...]:
        # A shade or a troll never walks into fire, so each takes a torch or a tile of a front.
        wary = 2 if self.monsters == 3 else rng.between(2, 3) if self.monsters < 7 else 3
        kinds = self.newer_kinds + (Kind.SHADE,) * (wary - self.newer_kinds.count(Kind.TROLL))
        return kinds + (Kind.BRUTE,) * (self.monsters - len(kinds))


def monsters_on(number: int) -> int:
    return _MONSTERS[min(number, len(_MONSTERS)) - 1]


def band_of(number: int) -> range:
    """The ratings that a floor of this number may have."""
    least = _LEAST_RATING[min(number, len(_LEAST_RATING)) - 1]
    return range(least, 101 if number >= FIRST_MIXED else least + _BAND_WIDTH + 1)


def draw_depth(rng: Rng, number: int) -> Depth:
    """Each piece is new on a floor of its own, and stays for a while before it becomes a chance."""
    if number >= FIRST_MIXED:
        ground, beasts = rng.between(1, 3), rng.between(1, 3)
        brush, water, troll, hound = ground & 1, ground & 2, beasts & 1, beasts & 2
    else:
        brush, water = FIRST_BRUSH <= number < FIRST_WATER, FIRST_WATER <= number < FIRST_HOUND
        troll, hound = number in (FIRST_TROLL, FIRST_WATER + 1), number == FIRST_HOUND
    kinds = (Kind.TROLL,) * bool(troll) + (Kind.HOUND,) * (2 * bool(hound))
    is_short = number >= FIRST_SHORT_NIGHT and number % 3 == FIRST_SHORT_NIGHT % 3
    resists_greed = number >= 4 and not rng.one_in(number)
    ideas = (Idea.LANE, Idea.POCKET) if number == 1 else tuple(Idea)  # The rest need more brutes.
    return Depth(
        ideas, monsters_on(number), kinds, bool(brush), bool(water), is_short, resists_greed
    )
