"""Seats racers by Fireside's own functions, in the database of the server under test."""

import random
from collections.abc import Callable
from datetime import UTC, datetime

from django.db import transaction
from django.test import Client

from bench.sockets.script import Part, moves_for
from campfires.game import game
from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt, LogEntry, Outcome
from hub.dailies.actions import begin
from hub.dailies.models import Daily
from hub.puzzles.models import Puzzle, Use
from hub.races.actions.locks import changing_room
from hub.races.actions.seats import create_room, join
from hub.races.actions.start import COUNTDOWN, start_race
from hub.races.models import Lane, Room
from hub.tokens import new_token

TRACK = "campfires/medium"
STAGGER_SECONDS = 5

Cast = Callable[[float], list[Part]]
"""Given the time by which everyone will have connected, sets the races going."""


@transaction.atomic
def rooms(count: int, size: int, chance: random.Random) -> Cast:
    seated = [_room(size, chance) for _ in range(count)]

    @transaction.atomic
    def cast(ready_at: float) -> list[Part]:
        for room in seated:
            starts_at = datetime.fromtimestamp(ready_at + chance.random() * STAGGER_SECONDS, UTC)
            with changing_room(room.pk) as locked:
                start_race(locked, starts_at - COUNTDOWN)
        lanes = Lane.objects.select_related("attempt__player", "race__room", "race__puzzle")
        return [
            Part(
                id=lane.seat_id,
                moves=moves_for(lane.race.puzzle.spec, chance),
                starts_at=lane.race.starts_at.timestamp() + chance.random(),
                play_path=f"{lane.attempt.socket_path}?room={lane.race.room.code}",
                feed_path=f"/ws/v1/rooms/{lane.race.room.code}/?changes&ticket",
                cookie=_cookie(lane.attempt.player),
            )
            for lane in lanes.filter(race__room__in=seated)
            if lane.attempt
        ]

    return cast


@transaction.atomic
def daily(count: int, chance: random.Random) -> Cast:
    today = Daily.objects.get(date=clock.today(), track=TRACK)
    attempts = [begin(_new_player(), today, clock.now()) for _ in range(count)]
    return lambda ready_at: [
        Part(
            id=attempt.pk,
            moves=moves_for(today.puzzle.spec, chance),
            starts_at=ready_at + chance.random() * STAGGER_SECONDS,
            play_path=attempt.socket_path,
            feed_path=f"/ws/v1/crowd/{today.pk}/",
            cookie=_cookie(attempt.player),
            presses_start=True,
        )
        for attempt in attempts
    ]


def stored() -> tuple[int, int]:
    """How many moves are in the logs, and how many solves were verified."""
    return LogEntry.objects.count(), Attempt.objects.filter(outcome=Outcome.WON).count()


def _room(size: int, chance: random.Random) -> Room:
    made = game.generate("medium", chance.getrandbits(60))
    Puzzle.of(game, "medium", Use.RACE, made, in_stock=True).save()
    room = create_room(_new_player(), "", TRACK, clock.now())
    for _ in range(size - 1):
        join(room.pk, _new_player(), "", clock.now())
    return room


def _new_player() -> Player:
    """An account, whose session is checked and whose finish is ranked, costs more than a guest."""
    return Player.objects.create(username=new_token())


def _cookie(account: Player) -> str:
    client = Client()
    client.force_login(account)
    return "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
