from functools import partial

import pytest
from django.test import Client

from hub import clock
from hub.accounts import guests, session_watcher
from hub.accounts.models import Player
from hub.dailies.actions import begin
from hub.desk.actions import moderation
from hub.races.actions import seats
from hub.races.models import SeatStatus
from leaderboards.models import PeriodTotal, Score
from tests.hub.desk.staff import logged, make_staff
from tests.support.factories import EASY, PASSWORD, browser_of, make_account, play_through, solve
from tests.support.threads import at_once

BANNED = "A moderator has banned you from this site."


def sign_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": name, "password": password})


@pytest.mark.parametrize("make_player", [make_account, guests.create_guest])
def test_a_ban_closes_every_kind_of_socket_and_nobody_elses(
    open_socket, act, daily, make_player, monkeypatch
):
    monkeypatch.setattr(session_watcher, "CHECK_SECONDS", 60)
    player, other = make_player(), make_account("bea")
    room = seats.create_room(player, "Rude", EASY, clock.now())
    seat = seats.join(room.pk, other, "Bea", clock.now())
    lobby = f"/ws/v1/rooms/{room.code}/"
    table = begin(player, daily, clock.now()).socket_path
    paths = [table, f"/ws/v1/crowd/{daily.pk}/", "/ws/v1/leaderboards/", lobby]
    *theirs, in_room = sockets = [open_socket(path, player) for path in paths]
    bystander = open_socket(lobby, other)
    for socket in [*sockets, bystander]:
        socket.receive()

    act(f"players/{player.pk}/ban/")
    for socket in theirs:
        assert (socket.close_code(), socket.frames[-1]["message"]) == (4403, BANNED)
    assert in_room.close_code() in (4403, 1000)  # The room may show them out first.
    bystander.until("room", lambda room: room["host"] == seat.pk and len(room["seats"]) == 1)
    assert player.seats.get().status == SeatStatus.LEFT
    assert open_socket(table, player).close_code() == (4404 if player.is_guest else 4401)


def test_a_ban_whose_announcement_was_lost_still_closes_sockets(open_socket, ada, monkeypatch):
    monkeypatch.setattr(session_watcher, "CHECK_SECONDS", 0.05)
    socket = open_socket("/ws/v1/leaderboards/", ada)
    socket.receive()
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    assert socket.close_code() == 4403


def test_a_ban_ends_sessions_for_good_and_is_explained_at_sign_in(act, ada):
    phone, laptop = browser_of(ada), browser_of(ada)
    act(f"players/{ada.pk}/ban/", reason="Cheating")
    assert phone.get("/accounts/").status_code == 302
    assert BANNED in sign_in("Ada").text
    assert "Cheating" not in sign_in("Ada").text
    assert "banned" not in sign_in("ada", "a guess").text

    act(f"players/{ada.pk}/unban/", reason="Apologised")
    assert laptop.get("/accounts/").status_code == 302
    assert sign_in("ada").client.get("/accounts/").status_code == 200
    assert logged() == [
        ("mo", "Banned", "ada", "Cheating"),
        ("mo", "Lifted a ban", "ada", "Apologised"),
    ]


def test_a_banned_player_is_off_the_leaderboards_until_it_is_lifted(act, ada, daily):
    solve(ada, daily)

    def is_seen():
        places = [
            Score.objects.filter(listed=True).exists(),
            PeriodTotal.objects.filter(listed=True).exists(),
            "<bdi>ada</bdi>" in Client().get("/leaderboards/").text,
            Client().get("/players/ada/").status_code == 200,
        ]
        assert len(set(places)) == 1, places
        return places[0]

    act(f"players/{ada.pk}/ban/")
    assert not is_seen()
    act(f"players/{ada.pk}/unban/")
    assert is_seen()


def test_a_result_that_races_its_players_ban_is_never_listed(transactional_db, moderator, daily):
    for number in range(5):
        player = make_account(f"racer{number}")
        attempt = play_through(begin(player, daily, clock.now()), daily.puzzle.line[:-1])
        finish = partial(play_through, attempt, daily.puzzle.line[-1:])
        at_once(lambda deed: deed(), [finish, partial(moderation.ban, moderator, player, "Rude")])
    assert list(Score.objects.values_list("listed", flat=True)) == [False] * 5
    assert not PeriodTotal.objects.filter(listed=True).exists()


def test_a_banned_guest_cannot_start_afresh_in_the_same_browser(act, daily):
    guest = guests.create_guest()
    browser = browser_of(guest)
    act(f"players/{guest.pk}/ban/")
    start = f"{daily.get_absolute_url()}start/"
    assert browser.get("/").status_code == 200
    refusal = browser.post(start, {}, content_type="application/json")
    assert (refusal.status_code, refusal.json()) == (403, {"error": BANNED})
    for address, form in [
        ("/races/new/", {"track": EASY}),
        ("/accounts/signup/", {"username": "fresh", "password1": PASSWORD}),
    ]:
        refusal = browser.post(address, form)
        assert (refusal.status_code, BANNED in refusal.text) == (403, True)
    assert Player.objects.count() == 2

    act(f"players/{guest.pk}/unban/")
    assert browser.post(start).status_code == 200
    assert guest.attempts.count() == 1


@pytest.mark.parametrize("deed", ["ban", "rename"])
def test_a_moderator_cannot_touch_the_owner_or_other_staff(act, moderator, owner, deed):
    for member in (owner, moderator, make_staff("sam", "Moderator")):
        page = act(f"players/{member.pk}/{deed}/", name="fool")
        assert "owner" in page.context["form"].non_field_errors()[0]
        assert Player.objects.filter(username=member.username, is_active=True).exists()
    assert logged() == []


def test_the_owner_can_ban_staff_but_not_an_owner(act, moderator, owner):
    act(f"players/{moderator.pk}/ban/", by=owner)
    assert "cannot be banned" in act(f"players/{owner.pk}/ban/", by=owner).text
    assert list(Player.objects.filter(is_active=False)) == [moderator]


def test_a_ban_needs_a_reason_and_is_given_once(act, ada):
    assert "Give a reason." in act(f"players/{ada.pk}/ban/", reason="").text
    assert "is not banned" in act(f"players/{ada.pk}/unban/").text
    act(f"players/{ada.pk}/ban/")
    assert "already banned" in act(f"players/{ada.pk}/ban/").text
    assert len(logged()) == 1
