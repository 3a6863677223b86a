"""Quick matches among the sample players, so that the demo has ladders and recordings."""

import random
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from hub.accounts.models import Player
from hub.attempts.journal import commit
from hub.attempts.messages import Move
from hub.attempts.models import Attempt
from hub.attempts.play import Play
from hub.attempts.queries import replay
from hub.catalog import GameTrack
from hub.clock import MILLISECOND
from hub.protocol import Paced
from hub.puzzles.generator import GeneratorProcess
from hub.puzzles.models import Use
from hub.races.actions.quick import quick_match
from hub.races.actions.seats import close_room
from hub.races.actions.start import GATHERING, do_what_is_due
from hub.races.models import Race
from hub.ratings.scale import SETTLED_AFTER

ROUNDS = SETTLED_AFTER + 1
RACERS = 5
BETWEEN_RACES = timedelta(hours=1)


def race_samples(
    players: Sequence[Player], track: GameTrack, generator: GeneratorProcess, now: datetime
) -> None:
    """In each round some race live, and the rest then meet their recordings. The first are best."""
    chance, racers = random.Random(track.key), players[:RACERS]
    strengths = {each.pk: 1 - place / (RACERS + 1) for place, each in enumerate(racers, 1)}
    for rounds_left in range(ROUNDS, 0, -1):
        drawn, moment = chance.sample(racers, len(racers)), now - 2 * rounds_left * BETWEEN_RACES
        puzzle = generator.make(track.game, track.level, secrets.randbits(63), Use.RACE)
        puzzle.in_stock = True
        puzzle.save()
        _race(drawn[:3], track, strengths, chance, moment)
        _race(drawn[3:], track, strengths, chance, moment + BETWEEN_RACES)


@transaction.atomic
def _race(
    players: Sequence[Player],
    track: GameTrack,
    strengths: dict[int, float],
    chance: random.Random,
    now: datetime,
) -> None:
    for room in {quick_match(player, "", track.key, now) for player in players}:
        do_what_is_due(room.pk, now + GATHERING)
        for race in Race.objects.filter(room=room):
            for attempt in Attempt.objects.filter(lane__race=race).order_by("pk"):
                _run(attempt, race, strengths[attempt.player_id], chance.getrandbits(63))
        close_room(room.pk, now + BETWEEN_RACES)


def _run(attempt: Attempt, race: Race, strength: float, seed: int) -> None:
    game, puzzle = race.game_track.game, attempt.puzzle
    assert isinstance(game, Paced)
    play = Play(attempt, replay(attempt), race.starts_at)
    play.resume()
    moves = game.pace(puzzle.current_spec, puzzle.level, strength, seed)
    for number, (ms, move) in enumerate(moves, 1):
        play.hear(race.starts_at + ms * MILLISECOND)
        if not play.is_over:
            play.move(Move(number, move))
    if append := play.take_append()[0]:
        commit([append])
