import pytest
from django.core.management import call_command

from hub import clock
from hub.races.actions import requests
from hub.races.models import Lane
from hub.ratings.models import Rating
from tests.support.factories import EASY, make_account, play_through

FAST, SLOW = 6_000, 290_000
"""Ahead of every pacer near a new player's rating, and behind them all."""


@pytest.fixture
def bob(db):
    return make_account("bob")


def rating_of(player, track=EASY):
    return Rating.objects.get(player=player, track=track)


def lane_of(player):
    return Lane.objects.filter(seat__player=player).last()


def finish(player, ms):
    lane = lane_of(player)
    play_through(lane.attempt, lane.race.puzzle.line, ms)
    return lane_of(player)


def look(player):
    play_through(lane_of(player).attempt, [])


def ask(player, request):
    lane = lane_of(player)
    requests.perform(lane.race.room_id, lane.seat_id, request, clock.now())
    return lane_of(player)


def assert_rebuilds():
    """Nothing changes on a sound site, and a damaged one is mended."""

    def stored():
        ratings = Rating.objects.order_by("player", "track")
        ratings = ratings.values_list("player", "track", "mu", "sigma", "races", "last_lane")
        return list(ratings), list(Lane.objects.values_list("pk", "rating_change"))

    sound = stored()
    call_command("rebuild_rankings")
    assert stored() == sound
    Rating.objects.update(mu=1, races=99)
    Lane.objects.filter(seat__player__isnull=False).update(rating_change=1)
    call_command("rebuild_rankings")
    assert stored() == sound
