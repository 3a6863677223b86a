import pytest
from django.test import Client

from hub import clock
from hub.accounts.guests import create_guest
from hub.races.actions import seats
from hub.races.queries import usual_name
from tests.hub.desk.staff import logged
from tests.support.factories import EASY, PASSWORD, browser_of, make_account, solve


def test_a_new_name_shows_on_leaderboards_and_at_once_in_rooms(open_socket, act, ada, daily):
    solve(ada, daily)
    room = seats.create_room(ada, "Something rude", EASY, clock.now())
    socket = open_socket(f"/ws/v1/rooms/{room.code}/", ada)
    socket.until("room")
    act(f"players/{ada.pk}/rename/", name="camper")
    socket.until("room", lambda room: room["seats"][0]["name"] == "camper")
    assert "<bdi>camper</bdi>" in Client().get("/leaderboards/").text
    assert logged() == [("mo", "Renamed", "ada → camper", "Because")]


def test_the_old_name_is_barred_and_leads_to_the_new_one_at_sign_in(act, ada):
    browser = browser_of(ada)
    act(f"players/{ada.pk}/rename/", name="camper")
    assert "barred" in browser.post("/accounts/", {"username": "ADA", "password": PASSWORD}).text
    newcomer = {"username": "Ada", "password1": PASSWORD}
    assert "barred" in Client().post("/accounts/signup/", newcomer).text
    for password, is_told in [(PASSWORD, True), ("a guess", False)]:
        page = Client().post("/accounts/login/", {"login": "ada", "password": password})
        assert ("Sign in as camper" in page.text) is is_told


def test_a_moderator_can_give_a_name_back(act, ada):
    for name in ("camper", "ada"):
        act(f"players/{ada.pk}/rename/", name=name)
    form = {"login": "ada", "password": PASSWORD}
    assert Client().post("/accounts/login/", form).status_code == 302
    assert [barred.pk for barred in ada.barred_names.all()] == ["camper"]


def test_a_guest_is_renamed_in_rooms_without_taking_anothers_name(act, ada):
    guest = create_guest()
    room = seats.create_room(ada, "Happy camper", EASY, clock.now())
    seats.join(room.pk, guest, "Rude", clock.now())
    act(f"players/{guest.pk}/rename/", name="Happy camper")
    assert usual_name(guest) == "Happy camper 2"
    assert browser_of(guest).get("/accounts/data/").status_code == 200


@pytest.mark.parametrize("name", ["", "BEA", "two words", "x" * 25, "\u3164", "Guest", "a\0"])
def test_a_name_that_sign_up_would_refuse_is_refused(act, ada, name):
    make_account("bea")
    assert act(f"players/{ada.pk}/rename/", name=name).context["form"].errors.keys() == {"name"}
    assert logged() == []
