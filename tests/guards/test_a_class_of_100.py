import pytest
from django.test import Client

from hub.accounts import rate_limits
from hub.accounts.models import Player
from hub.races.models import Room
from tests.support.factories import EASY, PASSWORD

PUPILS = 100


@pytest.mark.stack("embedded")
def test_the_default_limits_let_a_class_behind_one_address_play(daily, rf):
    room = Client().post("/races/new/", {"track": EASY}).url
    for number in range(PUPILS - 1):
        pupil, name = Client(), f"pupil{number}"
        assert pupil.post(f"{room}join/", {"name": name}).url == room
        assert pupil.post("/accounts/signup/", {"username": name, "password1": PASSWORD}).url == "/"
    assert Room.objects.get().seats.filter(is_watching=False).count() == PUPILS
    assert Player.objects.filter(is_guest=False).count() == PUPILS - 1

    each_in_a_busy_hour = {
        rate_limits.new_guests: 5,
        rate_limits.sign_ups: 5,
        rate_limits.sign_ins: 5,
        rate_limits.wrong_passwords: 5,
        rate_limits.reports: 1,
        rate_limits.new_rooms: 30,
        rate_limits.new_boards: 60,
    }
    for rule, times in each_in_a_busy_hour.items():
        assert rule(rf.get("/")).most >= PUPILS * times, rule.name
