"""Simulated people, who race through the hub's own queue, rotation, lanes and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from bench.ratings.game import BETWEEN_PLAYERS, TRACK, game, solve_ms
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.journal import commit
from hub.attempts.messages import Move
from hub.attempts.models import Attempt
from hub.attempts.play import Play
from hub.clock import MILLISECOND
from hub.puzzles.models import Puzzle, Use
from hub.races.actions.quick import quick_match
from hub.races.actions.start import GATHERING, do_what_is_due
from hub.races.models import Race, Room
from hub.ratings.models import Rating
from hub.ratings.queries import ratings_on
from hub.tokens import new_token
from tests.support.clocks import frozen

KEY = f"{game.slug}/{TRACK.slug}"
ARRIVING_TOGETHER = {1: 70, 2: 20, 3: 7, 4: 3}
"""In how many of a hundred races that many people ask at once."""
KNOWN_BOARD_MS = 35_000
"""Faster than nearly anyone, and just slow enough to raise no flag."""

chance = Random()


@dataclass(eq=False)
class Person:
    player: Player
    slowness: float = 0
    """Their true skill: the log of their usual time, beside the median player's."""
    knows: set[int] = field(default_factory=set)
    """Boards that have been scouted for them."""

    @property
    def rating(self) -> Rating:
        return ratings_on(KEY, [self.player.pk])[self.player.pk]

    def time_on(self, puzzle: Puzzle) -> int:
        is_known = puzzle.pk in self.knows
        return KNOWN_BOARD_MS if is_known else solve_ms(puzzle.spec, self.slowness, chance)


def account(slowness: float = 0) -> Person:
    return Person(Player.objects.create(username=new_token()), slowness)


def guest() -> Person:
    return Person(create_guest())


def population(size: int) -> list[Person]:
    return [account(chance.gauss(0, BETWEEN_PLAYERS)) for _ in range(size)]


def race_once_each(people: Sequence[Person]) -> None:
    waiting = chance.sample(people, len(people))
    while waiting:
        [size] = chance.choices([*ARRIVING_TOGETHER], [*ARRIVING_TOGETHER.values()])
        race(*waiting[:size])
        del waiting[:size]


def race(*people: Person) -> int:
    """Have up to four ask for a quick match at once, and play it out. Return its board's id."""
    if not Puzzle.objects.filter(in_stock=True).exists():
        made = game.generate(TRACK.level, chance.getrandbits(63))
        Puzzle.of(game, TRACK.level, Use.RACE, made, in_stock=True).save()
    [room_id] = {quick_match(each.player, "Racer", KEY, frozen.now).pk for each in people}
    frozen.now += GATHERING
    do_what_is_due(room_id, frozen.now)
    started = Race.objects.select_related("puzzle").get(room=room_id)
    attempts = Attempt.objects.filter(lane__race=started).select_related("puzzle")
    times = {each.player.pk: each.time_on(started.puzzle) for each in people}
    plays = {each.player_id: Play(each, False, started.starts_at) for each in attempts}
    for play in plays.values():
        play.resume()
    _store(*plays.values())
    for player_id in sorted(times, key=times.__getitem__):
        frozen.now = min(started.starts_at + times[player_id] * MILLISECOND, started.ends_at)
        play = plays[player_id]
        play.hear(frozen.now)
        if not play.is_over:
            play.move(Move(1, "solve"))
        _store(play)
    if frozen.now == started.ends_at:
        do_what_is_due(room_id, frozen.now)
    Room.objects.filter(pk=room_id).update(closed_at=frozen.now)  # As tidying would, later.
    return started.puzzle_id


def _store(*plays: Play) -> None:
    commit([append for play in plays if (append := play.take_append()[0])])
