import json
import re

import pytest
from django.test import Client

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.races import feeds
from hub.races.actions import seats
from hub.races.actions.start import COUNTDOWN
from hub.races.models import Room, Seat, SeatStatus
from hub.screens import views
from tests.support.factories import browser_of, make_account, play_through
from tests.support.playing import quick_race, race
from tests.support.waiting import eventually


@pytest.fixture
def open_screen(open_socket, room):
    def open_screen(viewer=None):
        socket = open_socket(f"/ws/v1/screens/{room.code}/", viewer)
        socket.until("room")
        return socket

    return open_screen


def replay_in(room, number=1, viewer=None):
    response = browser_of(viewer).get(f"/races/{room.code}/screen/{number}/replay/")
    if response.status_code == 404:
        return None
    return json.loads(re.search(r"<script.*?>(.*)</script>", response.text)[1])


class TestSecrecy:
    def test_no_screen_hears_a_board_even_if_its_viewer_may_see_them(
        self, room, host, join, start, open_screen
    ):
        bo, watcher = join("Bo"), join("Di", watching=True)
        host.configure(spectators_see_boards=True)
        screens = [open_screen(x) for x in (None, host.player, bo.player, watcher.player)]
        start(host, bo)
        bo.play("ash 0")
        host.solve()
        watcher.socket.until("boards", lambda boards: boards["glimpses"])
        for viewer in (None, host.player):
            assert replay_in(room, viewer=viewer) is None
            page = browser_of(viewer).get(f"/races/{room.code}/screen/").text
            assert host.attempt.puzzle.spec["rows"][0] not in page
        bo.solve()
        for screen in screens:
            screen.until("changes", lambda news: news.get("room", {}).get("phase") == "results")
            screen.drain()
            heard = {frame["type"] for frame in screen.frames}
            assert heard <= {"welcome", "room", "changes", "progress", "error"}
        assert replay_in(room)["view"]["rows"] == host.attempt.puzzle.spec["rows"]

    def test_the_replay_is_the_winners_from_first_move_to_last(self, db, time, ada, monkeypatch):
        monkeypatch.setattr(views, "MOST_FRAMES", 3)
        room = race([ada, make_account("bo")], finishers=0)
        loser, winner = (lane.attempt for lane in room.race.lanes.all())
        play_through(winner, ["ash 0", *room.race.puzzle.line], ms=20_000)
        assert replay_in(room) is None
        play_through(loser, room.race.puzzle.line, ms=30_000)
        time.advance(seconds=31)
        first, *_, last = frames = replay_in(room)["frames"]
        assert len(frames) <= 4
        assert (first[0], last[0]) == (0, 20_000)
        assert last[1]["marks"].count("F") == len(room.race.puzzle.spec["rows"])
        assert replay_in(room, number=2) is None

    def test_the_next_race_is_not_replayed_under_the_last_ones_number(self, room, host, start):
        start(host)
        host.solve()
        host.sees_phase("results")
        assert replay_in(room)
        start(host, number=2)
        assert (replay_in(room, 1), replay_in(room, 2)) == (None, None)

    @pytest.mark.parametrize("ruling", ["ban", "removal"])
    def test_a_run_that_staff_have_hidden_is_not_replayed(self, db, time, ada, ruling):
        room = race([ada])
        time.advance(minutes=1)
        assert replay_in(room)
        if ruling == "ban":
            Player.objects.update(is_active=False)
        else:
            Attempt.objects.update(removed_at=clock.now())
        assert replay_in(room) is None

    def test_a_daily_is_not_replayed_even_to_its_solver(self, room, host, start, daily):
        host.configure(on_daily=True)
        start(host)
        host.solve()
        assert host.sees_phase("results")["race"]["lanes"][0]["place"] == 1
        assert (replay_in(room), replay_in(room, viewer=host.player)) == (None, None)

    def test_a_quick_match_is_not_replayed(self, db, time, ada):
        lane = quick_race(ada, ms=8000)
        time.advance(minutes=1)
        assert lane.place == 1
        assert replay_in(lane.race.room) is None


class TestWhoMayLook:
    def test_someone_the_host_removes_loses_the_screen(
        self, room, host, join, start, open_screen, open_socket
    ):
        bo = join("Bo")
        theirs, strangers = open_screen(bo.player), open_screen()
        host.send("remove", seat=bo.seat)
        assert theirs.close_code() == 4403
        assert strangers.until("changes", lambda news: news.get("unseated"))
        again = open_socket(f"/ws/v1/screens/{room.code}/", bo.player)
        assert again.close_code() == 4403
        assert [frame["type"] for frame in again.frames] == ["error"]
        assert browser_of(bo.player).get(f"/races/{room.code}/screen/").status_code == 403
        start(host)
        host.solve()
        host.sees_phase("results")
        assert replay_in(room)
        assert replay_in(room, viewer=bo.player) is None

    def test_someone_who_leaves_their_seat_keeps_the_screen(self, host, join, open_screen):
        bo = join("Bo")
        screen = open_screen(bo.player)
        bo.send("leave")
        screen.until("changes", lambda news: news.get("unseated") == [bo.seat])

    def test_it_says_when_the_room_has_closed(self, room, open_screen):
        screen = open_screen()
        seats.close_room(room.pk, clock.now())
        assert screen.close_code() == 4404
        assert "This room has closed." in Client().get(f"/races/{room.code}/screen/").text

    def test_a_wrong_code_finds_nothing(self, open_socket):
        assert Client().get("/races/BBBBBB/screen/").status_code == 404
        assert open_socket("/ws/v1/screens/BBBBBB/", None).close_code() == 4404

    def test_only_the_host_can_run_the_room_from_it(self, host, join, open_screen):
        for viewer in (None, join("Bo").player):
            screen = open_screen(viewer)
            for request in ({"type": "start", "race": 1}, {"type": "watch", "watching": True}):
                screen.send(**request)
                assert screen.until("error")["code"] == "not_host"
        open_screen(host.player).send("start", race=1)
        assert host.sees_phase("countdown")["race"]["starts_in_ms"] == COUNTDOWN.seconds * 1000


class TestTakingNoSeat:
    @pytest.fixture(autouse=True)
    def brisk_presence(self, monkeypatch):
        monkeypatch.setattr(feeds, "PRESENCE_SECONDS", 0.02)

    def test_it_makes_no_guest_and_keeps_neither_a_seat_nor_the_room(
        self, room, ada, time, open_screen
    ):
        bo = make_account("bo")
        seats.join(room.pk, bo, "Bo", clock.now())
        assert Client().get(f"/races/{room.code}/screen/").status_code == 200
        screens = [open_screen(), open_screen(bo)]
        time.now += seats.ROOM_KEPT * 2
        eventually(lambda: not Seat.objects.filter(status=SeatStatus.HERE).exists())
        assert (Player.objects.count(), Seat.objects.count()) == (2, 2)
        assert Room.objects.get().host.player == ada
        seats.close_idle(clock.now())
        assert [screen.close_code() for screen in screens] == [4404, 4404]

    def test_a_host_who_has_only_the_screen_open_stays_the_host(
        self, room, ada, time, join, open_screen
    ):
        open_screen(ada)
        absent = seats.join(room.pk, make_account("cy"), "Cy", clock.now())
        join("Bo")
        time.now += seats.PATIENCE * 2
        eventually(lambda: Seat.objects.get(pk=absent.pk).status == SeatStatus.AWAY)
        host = Room.objects.get().host
        assert (host.player, host.status) == (ada, SeatStatus.HERE)
