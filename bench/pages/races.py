"""Gives a player a history of quick matches, each against three others' recordings."""

import random
from datetime import datetime
from typing import Any

from django.db import transaction

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.puzzles.models import Puzzle, Use
from hub.races.models import Ghost, GhostKind, Lane, Race, RaceKind, Room, Seat, SeatStatus
from hub.ratings.models import Rating

RACES, RIVALS, RECORDINGS_A_RACE = 1000, 300, 3
GAME, LEVEL = "campfires", "easy"
TRACK = f"{GAME}/{LEVEL}"


@transaction.atomic
def fill(racer: Player, now: datetime) -> None:
    chance = random.Random(0)
    rivals = list(Player.objects.exclude(pk=racer.pk).order_by("pk")[:RIVALS])
    empty: dict[str, Any] = {"rules_version": 1, "spec": {}, "line": [], "facts": {}}
    won: dict[str, Any] = {"outcome": "won", "progress": 6, "score": 0}
    for number in range(RACES):
        board = Puzzle.objects.create(
            game=GAME, level=LEVEL, use=Use.RACE, fingerprint=f"race{number}", **empty
        )
        room = Room.objects.create(code=f"{number:06}", track=TRACK, is_quick=True, closed_at=now)
        terms = {"goal": 6, "spectators_see_boards": False, "starts_at": now, "ends_at": now}
        race = Race.objects.create(
            room=room, number=1, kind=RaceKind.QUICK, track=TRACK, puzzle=board, **terms
        )
        own, *others = runs = Attempt.objects.bulk_create(
            Attempt(
                player=player,
                puzzle=board,
                mode="race",
                elapsed_ms=chance.randrange(20_000, 90_000),
                ended_at=now,
                **won,
            )
            for player in (racer, *chance.sample(rivals, RECORDINGS_A_RACE))
        )
        place = 1 + sum(run.elapsed_ms < own.elapsed_ms for run in runs)
        lane = Lane.objects.create(
            race=race,
            seat=Seat.objects.create(room=room, player=racer, name="V", status=SeatStatus.LEFT),
            attempt=own,
            place=place,
            rivals=len(others),
            finished_ms=own.elapsed_ms,
            mu=1500,
            rating_change=20 - 8 * place,
            **won,
        )
        recording: dict[str, Any] = {"race": race, "kind": GhostKind.RECORDING, "trail": [], **won}
        Ghost.objects.bulk_create(
            Ghost(attempt=run, finished_ms=run.elapsed_ms, mu=1500, **recording) for run in others
        )
    Rating.objects.bulk_create(
        Rating(player=each, track=TRACK, mu=chance.gauss(1500, 200), races=RACES, last_lane=lane.pk)
        for each in (racer, *rivals)
    )
