"""A floor together with its proof, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from emberfall.engine.floor import Floor
from emberfall.engine.gamefile import read_game
from emberfall.engine.line import Par
from emberfall.engine.rows import draw_field


@dataclass(frozen=True, slots=True)
class ProvedFloor:
    floor: Floor
    par: Par
    idea: str | None = None
    rating: int | None = None
    """A floor of rules version 1 has neither."""

    @classmethod
    def from_json(cls, game: Mapping[str, Any]) -> Self:
        floor, line = read_game(game)
        return cls(floor, Par(game["par"], line), game.get("idea"), game.get("rating"))

    def to_json(self) -> dict[str, Any]:
        """Return one game of a game file, so that a stored floor can be replayed as it is."""
        return {
            "rows": draw_field(self.floor.field),
            "floor": self.floor.number,
            "nightfall_budget": self.floor.nightfall,
            "idea": self.idea,
            "rating": self.rating,
            "par": self.par.score,
            "turns": [turn.to_json() for turn in self.par.line],
        }
