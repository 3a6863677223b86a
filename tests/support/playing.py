"""Whole races and climbs without sockets, on the frozen clock."""

from hub import catalog, clock
from hub.attempts import takeover
from hub.attempts.stages import next_stage
from hub.puzzles.models import Use
from hub.races import messages
from hub.races.actions import requests, seats
from hub.races.actions.races import COUNTDOWN
from tests.support.clocks import frozen
from tests.support.factories import EASY, commit, make_puzzle, play_through


def climb_track():
    return catalog.free_tracks()["emberfall/climb"]


def race(players, finishers=None, track=EASY):
    """Race in a new room, which is returned. By default all finish, in the order given."""
    raced = catalog.race_tracks()[track]
    make_puzzle(raced.game.slug, raced.level, Use.RACE, in_stock=True)
    room = seats.create_room(players[0], "Racer 1", track, clock.now())
    for number, player in enumerate(players[1:], 2):
        seats.join(room.pk, player, f"Racer {number}", clock.now())
    room.refresh_from_db()
    requests.perform(room.pk, room.host_id, messages.Start(1), clock.now())
    room.refresh_from_db()
    frozen.now += COUNTDOWN
    for place, lane in enumerate(room.race.lanes.all()[:finishers], 1):
        play_through(lane.attempt, room.race.puzzle.line, ms=place * 20_000)
    return room


def deal_next_stage(attempt):
    """Deal a waiting run a new stage, as its socket would, and return the stage."""
    play = takeover.take_over(attempt.token, attempt.player)
    level = play.game.next_level(play.state)
    make_puzzle(play.game.slug, level, Use.FREE, in_stock=True)
    stage = next_stage(attempt.pk, level)
    play.deal(play.game, stage)
    assert commit([play.take_append()[0]]) == [True]
    return stage
