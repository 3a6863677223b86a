"""What a player of median skill gains by having another self look at boards first."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import hypot, sqrt
from statistics import fmean, stdev
from unittest.mock import patch

from django.db import transaction

from bench.ratings.site import KEY, Person, account, chance, guest, population, race, race_once_each
from hub.lifecycle import merge_guest
from hub.races import rotation
from hub.ratings.models import Rating
from hub.ratings.scale import SETTLED_AFTER

REGULARS = 30
LOOKS = 2
"""Races by a scout before each of their player's."""


def settled_account() -> Person:
    """As if it had already run its first races."""
    person = account()
    Rating.objects.create(player=person.player, track=KEY, races=SETTLED_AFTER, sigma=100)
    return person


@dataclass
class Group:
    title: str
    new_player: Callable[[], Person]
    new_scout: Callable[[], Person] | None = None
    players: list[Person] = field(default_factory=list)
    known: list[bool] = field(default_factory=list)
    """For each of their races, whether its board had been scouted."""

    def race(self, player: Person) -> None:
        if self.new_scout:
            scout = self.new_scout()
            player.knows.update(race(scout) for _ in range(LOOKS))
        self.known.append(race(player) in player.knows)


def measure(size: int, races: int) -> None:
    regulars = population(REGULARS)
    for _ in range(SETTLED_AFTER):
        race_once_each(regulars)
    print("\n| Who scouts for whom | Boards known | Gain over honest play |\n| --- | --- | --- |")
    with _undone(), patch.object(rotation, "guests_among", set):  # All are trusted as guests.
        honest = Group("", account)
        undefended = Group("Guests for an account, with the defence off", account, guest)
        _play([honest, undefended], regulars, size, races)
        _report(undefended, honest)

    honest = Group("", account)
    groups = [
        Group("Guests for an account", account, guest),
        Group("New accounts for an account", account, account),
        Group("Settled accounts for an account", account, settled_account),
        guests := Group("Guests for a guest, on signing up", guest, guest),
    ]
    _play([honest, *groups], regulars, size, races)
    for group in groups:
        _report(group, honest)

    signed_up = Group("The same, once settled", account, guest, [*map(_sign_up, guests.players)])
    _play([signed_up], regulars, size, SETTLED_AFTER)
    _report(signed_up, honest)


@contextmanager
def _undone() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _play(groups: Sequence[Group], regulars: Sequence[Person], size: int, races: int) -> None:
    """Regular players go on racing meanwhile, half as often as the groups do."""
    for group in groups:
        group.players = group.players or [group.new_player() for _ in range(size)]
    turns = [(group, player) for group in groups for player in group.players]
    for _ in range(races):
        for group, player in chance.sample(turns, len(turns)):
            group.race(player)
            if chance.random() < 0.5:
                race(chance.choice(regulars))


def _sign_up(person: Person) -> Person:
    signed_up = account()
    merge_guest(person.player, signed_up.player, signed_up=True)
    signed_up.knows = person.knows
    return signed_up


def _report(group: Group, honest: Group) -> None:
    theirs, fair = ([each.rating.mu for each in x.players] for x in (group, honest))
    gain, error = fmean(theirs) - fmean(fair), hypot(stdev(theirs), stdev(fair)) / sqrt(len(fair))
    print(f"| {group.title} | {fmean(group.known):.0%} | {gain:+.0f} ± {error:.0f} |", flush=True)
