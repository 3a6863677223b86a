"""Resolving a turn: the fire spreads, the fire kills, the monsters move, night draws in."""

from dataclasses import replace
from typing import NamedTuple

from emberfall.engine import events
from emberfall.engine.events import Event
from emberfall.engine.field import Monster
from emberfall.engine.fire import spread
from emberfall.engine.floor import Floor
from emberfall.engine.grid import Tile, each
from emberfall.engine.monsters import HABITS
from emberfall.engine.scoring import kill_points


class Resolved(NamedTuple):
    floor: Floor
    events: tuple[Event, ...]

    @property
    def killed(self) -> set[int]:
        """The ids of the monsters that burned."""
        return {event["id"] for event in self.events if event["type"] == "kill"}


def blaze(floor: Floor) -> Resolved:
    floor.require_playing()
    turn = _Resolution(floor)
    turn.spread_fire()
    turn.burn_monsters()
    turn.move_monsters()
    return turn.finish()


class _Resolution:
    """The running tally of one turn. It never outlives `blaze`, so floors stay immutable."""

    def __init__(self, floor: Floor) -> None:
        self.before = floor
        self.field = floor.field
        self.lanterns = floor.lanterns
        self.score = floor.score
        self.kills = 0
        self.events: list[Event] = []

    def spread_fire(self) -> None:
        field, wind = self.field, self.before.wind
        caught = spread(field.flames, wind, field.fuel, field.brush)
        self.field = replace(
            field,
            fresh=caught,
            dying=field.fresh,
            ash=field.ash | field.dying,
            villages=field.villages & ~caught,
            ruins=field.ruins & ~caught,
            brush=field.brush & ~caught,
        )
        if field.flames:
            self.events.append(events.fire_spread(wind, self.field, burnt_out=field.dying))
        for tile in each(field.villages & caught):
            self._lose_lantern()
            self.events.append(events.village_caught(tile, self.lanterns))

    def burn_monsters(self) -> None:
        for monster in self.field.monsters:
            if self.field.flames >> monster.tile & 1:
                self._kill(monster)

    def move_monsters(self) -> None:
        for monster in self.field.monsters:
            # Each looks afresh, since the one before may have ruined a village or put a flame out.
            step = HABITS[monster.kind].step(monster.tile, self.field.surroundings, self.field.held)
            if step != monster.tile:
                self._walk(monster, step)

    def finish(self) -> Resolved:
        floor = replace(
            self.before,
            field=self.field,
            lanterns=self.lanterns,
            nightfall=self.before.nightfall - 1,
            score=self.score,
            last_torch=None,
        )
        if bonus := floor.bonus:
            floor = replace(floor, score=floor.score + bonus.total)
            self.events.append(events.bonus_earned(bonus))
        return Resolved(floor, (*self.events, events.turn_ended(floor)))

    def _walk(self, monster: Monster, step: Tile) -> None:
        self.events.append(events.stepped(monster, step))
        moved = replace(monster, tile=step)
        monsters = tuple(moved if other is monster else other for other in self.field.monsters)
        self.field = replace(self.field, monsters=monsters)
        if self.field.villages >> step & 1:
            self._ruin_village(moved)
        elif self.field.flames >> step & 1:
            (self._stamp if HABITS[monster.kind].stamps else self._kill)(moved)

    def _stamp(self, monster: Monster) -> None:
        field, flame = self.field, 1 << monster.tile
        fresh, dying = field.fresh & ~flame, field.dying & ~flame
        self.field = replace(field, fresh=fresh, dying=dying, ash=field.ash | flame)
        self.events.append(events.stamped(monster))

    def _ruin_village(self, monster: Monster) -> None:
        field, village = self.field, 1 << monster.tile
        self.field = replace(field, villages=field.villages & ~village, ruins=field.ruins | village)
        self._lose_lantern()
        self.events.append(events.village_ruined(monster, self.lanterns))

    def _kill(self, monster: Monster) -> None:
        survivors = tuple(other for other in self.field.monsters if other is not monster)
        self.field = replace(self.field, monsters=survivors)
        self.kills += 1
        points = kill_points(self.before.number, self.kills)
        self.score += points
        self.events.append(events.killed(monster, self.kills, points))

    def _lose_lantern(self) -> None:
        self.lanterns = max(0, self.lanterns - 1)
