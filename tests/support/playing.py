"""Whole races and climbs without sockets, on the frozen clock."""

from datetime import timedelta

from hub import catalog, clock
from hub.attempts import takeover
from hub.attempts.stages import next_stage
from hub.nights.actions.plans import Plan, plan_as_host
from hub.puzzles.models import Puzzle, Use
from hub.races import messages
from hub.races.actions import requests, seats
from hub.races.actions.quick import quick_match
from hub.races.actions.start import COUNTDOWN, GATHERING, do_what_is_due
from hub.races.models import Lane, Room
from leaderboards.circles.actions import plan_night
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


def race_round(night, finishers):
    """Race the night's next round to its time limit. Those players win, in that order."""
    upcoming, room = night.rounds.filter(race=None).first(), Room.objects.get(pk=night.room_id)
    raced = catalog.race_tracks()[upcoming.track]
    make_puzzle(raced.game.slug, raced.level, Use.RACE, in_stock=True)
    request = messages.NextRound(night.pk, upcoming.number)
    requests.perform(room.pk, room.host_id, request, clock.now())
    race = Room.objects.get(pk=room.pk).race
    frozen.now += COUNTDOWN
    for place, player in enumerate(finishers, 1):
        attempt = race.lanes.get(seat__player=player).attempt
        play_through(attempt, race.puzzle.line, ms=10_000 + place * 200)
    frozen.now = race.ends_at
    do_what_is_due(room.pk, clock.now())
    night.refresh_from_db()
    return race


def race_night(players, *rounds, circle=None, title=""):
    """A whole night, hosted by the first player. Each round lists its finishers, best first."""
    plan = Plan([(EASY, timedelta(minutes=1))] * len(rounds), title=title)
    if circle:
        night = plan_night(circle, players[0], plan, clock.now())
    else:
        room = seats.create_room(players[0], players[0].username[:24], EASY, clock.now())
        night = plan_as_host(room.seats.get(), plan, clock.now())
    for player in players[1:]:
        seats.join(night.room_id, player, player.username[:24], clock.now())
    for finishers in rounds:
        race_round(night, finishers)
    return night


def start_quick_race(*players, track=EASY):
    """Take them through the queue and the countdown, and return their race."""
    raced = catalog.race_tracks()[track]
    if not Puzzle.objects.filter(level=raced.level, use=Use.RACE, in_stock=True).exists():
        make_puzzle(raced.game.slug, raced.level, Use.RACE, in_stock=True)
    (room_id,) = {quick_match(player, "", track, clock.now()).pk for player in players}
    frozen.now += GATHERING
    do_what_is_due(room_id, clock.now())
    frozen.now += COUNTDOWN
    return Room.objects.get(pk=room_id).race


def quick_race(player, ms=30_000, track=EASY):
    """Win a quick match's board with nobody else there, and return the lane."""
    lane = start_quick_race(player, track=track).lanes.get()
    play_through(lane.attempt, lane.race.puzzle.line, ms=ms)
    frozen.now += ms * clock.MILLISECOND
    return Lane.objects.get(pk=lane.pk)


def deal_next_stage(attempt):
    """Deal a waiting run a new stage, as its socket would, and return the stage."""
    play = takeover.take_over(attempt.token, attempt.player)
    level = play.game.next_level(play.state)
    make_puzzle(play.game.slug, level, Use.FREE, in_stock=True)
    stage = next_stage(attempt.pk, level)
    play.deal(play.game, stage)
    assert commit([play.take_append()[0]]) == [True]
    return stage
