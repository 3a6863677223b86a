"""What happens in a turn, as the JSON objects that a client animates in order."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from emberfall.engine.field import Field, Monster
from emberfall.engine.floor import Floor
from emberfall.engine.grid import Direction, Tile, Tiles, each, position
from emberfall.engine.scoring import Bonus

Event: TypeAlias = Mapping[str, Any]


def fire_spread(wind: Direction, field: Field, burnt_out: Tiles) -> Event:
    return {
        "type": "spread",
        "wind": wind.name,
        "fresh": _positions(field.fresh),
        "dying": _positions(field.dying),
        "ash": _positions(burnt_out),
    }


def village_caught(tile: Tile, lanterns: int) -> Event:
    return {"type": "village_caught", "at": position(tile), "lanterns": lanterns}


def village_ruined(monster: Monster, lanterns: int) -> Event:
    return {"type": "village_ruined", **describe(monster), "lanterns": lanterns}


def stamped(monster: Monster) -> Event:
    return {"type": "stamp", **describe(monster)}


def stepped(monster: Monster, step: Tile) -> Event:
    return {"type": "step", **describe(monster), "to": position(step)}


def killed(monster: Monster, stack: int, points: int) -> Event:
    return {"type": "kill", **describe(monster), "stack": stack, "points": points}


def bonus_earned(bonus: Bonus) -> Event:
    return {"type": "bonus", **itemise(bonus)}


def turn_ended(floor: Floor) -> Event:
    return {
        "type": "outcome",
        "outcome": floor.outcome.value,
        "nightfall": floor.nightfall,
        "lanterns": floor.lanterns,
        "floor_score": floor.score,
    }


def arrived(floor: Floor) -> Event:
    return {"type": "arrival", "floor": floor.number}


def itemise(bonus: Bonus) -> dict[str, Any]:
    items = [
        {"name": name, "count": count, "each": points, "points": count * points}
        for name, count, points in bonus.items
    ]
    return {"items": items, "total": bonus.total}


def describe(monster: Monster) -> dict[str, Any]:
    return {"id": monster.id, "kind": monster.kind.value, "at": position(monster.tile)}


def _positions(tiles: Tiles) -> list[list[int]]:
    return [position(tile) for tile in each(tiles)]
