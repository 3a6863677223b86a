import pytest
import segno
from django.test import Client

from hub import clock
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.lifecycle import merge_guest
from hub.live.messages import Refusal
from hub.races import models
from hub.races.actions import seats
from hub.races.models import Room, Seat
from tests.support.factories import EASY, browser_of, make_account
from tests.support.threads import at_once


def knock(room, client=None, **form):
    return (client or Client()).post(f"/races/{room.code}/join/", form)


def test_creating_a_room_leads_to_its_page_and_it_is_private(client, db):
    page = client.post("/races/new/", {"track": EASY}, follow=True)
    room = Room.objects.get()
    assert page.redirect_chain == [(f"/races/{room.code}/", 302)]
    assert (room.host.name, room.host.player.is_guest) == ("Camper 1", True)
    assert room.code not in Client().get("/races/").text


def test_a_public_room_is_listed_while_someone_is_in_it(room, client, time):
    Room.objects.update(is_public=True)
    assert room.code in client.get("/races/").text
    time.advance(minutes=1)
    assert room.code not in client.get("/races/").text


@pytest.mark.parametrize(
    ("public_url", "host", "link", "warned"),
    [
        ("", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("", "localhost", "http://localhost", True),
        ("", "[::1]:8000", "http://[::1]:8000", True),
        ("", "192.168.1.9:8000", "http://192.168.1.9:8000", False),
        ("https://puzzles.test", "localhost", "https://puzzles.test", False),
    ],
)
def test_the_link_and_its_qr_code_use_an_address_that_works_elsewhere_or_say_why_not(
    room, ada, settings, public_url, host, link, warned
):
    settings.FIRESIDE_PUBLIC_URL = public_url
    page = browser_of(ada).get(room.get_absolute_url(), headers={"Host": host}).text
    link += room.get_absolute_url()
    assert f'value="{link}"' in page
    assert segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff") in page
    assert ("only on this computer" in page) is warned


def test_the_link_shows_a_door_and_only_join_makes_a_guest(room, client):
    assert ">Join<" in client.get(room.get_absolute_url()).text
    assert Player.objects.count() == 1
    for _ in range(2):
        assert knock(room, client, name="Bo").url == room.get_absolute_url()
    assert [seat.name for seat in room.seats.all()] == ["Ada", "Bo"]


def test_a_code_can_be_typed_loosely_and_an_unknown_one_is_named(room, client, open_socket, ada):
    typed = f" {room.code[:3].lower()}-{room.code[3:]} "
    assert client.get("/races/", {"code": typed}).url == room.get_absolute_url()
    for path in ("/races/?code=nope", "/races/?code=%00", "/races/?code=", "/races/NOPE/"):
        response = client.get(path)
        assert (response.status_code, "No room has that code" in response.text) == (404, True)
    assert open_socket("/ws/v1/rooms/NOPE/", ada).close_code() == 4404


@pytest.mark.parametrize(
    "pasted",
    [
        "https://puzzles.example.org/races/BCD234/",
        "http://192.168.1.9:8000/races/bcd234/?from=chat#top",
        "puzzles.example.org/races/BCD234",
        "https://mail.example/?to=https%3A%2F%2Fpuzzles.example%2Fraces%2FBCD234%2F",
        "234567 345678 456789 Come and race! https://xkcdxx.example/races/BCD234/.",
        "Room BCD234 · Fireside",
        "it’s bcd 234, see you at 7",
        "b c d 2 3 4",
        "\u200bBCD\u2011234\n",
        "\uff22\uff23\uff24\uff12\uff13\uff14",
        "房间BCD234见",
    ],
)
def test_a_code_is_found_in_whatever_is_pasted(room, client, pasted):
    Room.objects.update(code="BCD234")
    assert client.get("/races/", {"code": pasted}).url == "/races/BCD234/"


@pytest.mark.parametrize(
    "pasted", ["BCD2345", "XBCD234", "BBBBBB CCCCCC DDDDDD BCD234", "B " * 30_000], ids=len
)
def test_a_paste_is_not_a_way_to_try_many_codes(room, client, pasted):
    Room.objects.update(code="BCD234")
    assert client.get("/races/", {"code": pasted}).status_code == 404


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ADA", "already has that name"), ("b" * 25, "at most 24"), ("\u202eBo", "invisible")],
)
def test_a_bad_name_is_explained(room, name, cause):
    assert cause in knock(room, name=name).text
    assert room.seats.count() == 1


def test_past_the_racers_limit_people_watch_and_past_that_the_room_is_full(room, monkeypatch):
    monkeypatch.setattr(models, "MOST_RACERS", 2)
    monkeypatch.setattr(models, "MOST_SPECTATORS", 1)
    responses = [knock(room) for _ in range(3)]
    assert [seat.is_watching for seat in room.seats.all()] == [False, False, True]
    assert "This room is full. It seats 2 racers and 1 spectators." in responses[-1].text


def test_a_rush_at_the_door_cannot_overfill_a_room(transactional_db, room, monkeypatch):
    monkeypatch.setattr(models, "MOST_RACERS", 3)
    monkeypatch.setattr(models, "MOST_SPECTATORS", 2)

    def rush(guest):
        try:
            return seats.join(room.pk, guest, "", clock.now()).name
        except Refusal:
            return None

    names = set(at_once(rush, [create_guest() for _ in range(8)])) - {None}
    assert (len(names), room.seats.count()) == (4, 5)


def test_new_rooms_are_limited_and_an_unknown_level_is_refused(client, db, settings):
    settings.FIRESIDE_ROOMS_PER_HOUR = 1
    assert "no such game" in client.post("/races/new/", {"track": "chess/blitz"}).text
    statuses = [client.post("/races/new/", {"track": EASY}).status_code for _ in range(2)]
    assert (statuses, Room.objects.count()) == ([302, 429], 1)


def test_a_guest_keeps_their_seat_and_lane_on_signing_up(host, join, start):
    bo = join("Bo")
    start(host, bo)
    account = make_account("bo")
    merge_guest(bo.player, account, signed_up=True)
    assert bo.table.close_code() == 4401
    bo.player = account
    bo.sit_down()
    bo.table.ask("resume")
    bo.solve()
    assert host.sees(lambda room: room["race"]["lanes"][0]["place"])["seats"][1]["name"] == "Bo"
    assert Seat.objects.get(pk=bo.seat).player == account


def test_a_watching_guest_who_signs_in_as_a_racer_loses_the_view(host, join, start):
    spy = join("Spy", watching=True)
    start(host)
    merge_guest(spy.player, host.player, signed_up=False)
    assert spy.socket.close_code() in (1000, 4401)  # The seat and the guest go together.
