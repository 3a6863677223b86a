"""The kinds of puzzle that can be asked for by name."""

import re
from typing import NamedTuple

TRIAL = "trial"
RACE = "race"

_CLIMB = re.compile(r"floor-([1-9][0-9]{0,5})")


class Level(NamedTuple):
    floors: tuple[int, ...]
    endless: bool = False


_FIXED = {TRIAL: Level((1, 2, 3)), RACE: Level((5,))}


def read_level(name: str) -> Level:
    if name in _FIXED:
        return _FIXED[name]
    if climb := _CLIMB.fullmatch(name):
        return Level((int(climb[1]),), endless=True)
    raise ValueError(f"Emberfall has no level {name!r}. Try {TRIAL}, {RACE} or {climb_level(1)}.")


def climb_level(floor: int) -> str:
    return f"floor-{floor}"
