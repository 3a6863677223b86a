from urllib.parse import unquote

import pytest

from hub import clock
from hub.dailies.actions import begin
from hub.dailies.streaks import streaks_of
from hub.desk.actions import puzzles
from hub.lifecycle import merge_guest
from hub.races.chart import chart
from hub.races.models import Race, Seat
from hub.races.results import rows_of
from leaderboards.models import Score
from tests.support.editing import make_editor
from tests.support.factories import EASY, browser_of, make_account, solve


@pytest.fixture(autouse=True)
def on_the_daily(host, daily):
    host.configure(on_daily=True)


def test_it_counts_for_leaderboard_and_streak_by_running_time_and_for_the_room_by_wall_time(
    host, start, daily, time
):
    (view,) = start(host)
    assert view["rows"] == daily.puzzle.spec["rows"]
    time.advance(seconds=4)
    host.table.ask("pause")
    time.advance(seconds=60)
    host.table.ask("resume")
    host.solve()
    results = host.sees_phase("results")
    assert results["race"]["lanes"][0]["finished_ms"] == 64_000
    assert Score.objects.get().elapsed_ms == 4000
    assert streaks_of(host.player, time.now)[EASY].current == 1
    assert not results["on_daily"]


def test_those_who_have_begun_it_are_told_so_and_watch(host, join, start, daily, time):
    early = make_account("early")
    own = begin(early, daily, time.now)
    seats = join("Early", early).connect()["seats"]
    assert [seat["knows_daily"] for seat in seats] == [False, True]
    start(host)
    assert [lane.seat.name for lane in Race.objects.get().lanes.all()] == ["Ada"]
    own.refresh_from_db()
    assert own.opens_at is None


def test_staff_who_have_seen_it_at_the_desk_watch(host, join, start, daily):
    editor = make_editor()
    puzzles.look(editor, daily.puzzle)
    seats = join("Edna", editor).connect()["seats"]
    assert [seat["knows_daily"] for seat in seats] == [False, True]
    start(host)
    assert [lane.seat.name for lane in Race.objects.get().lanes.all()] == ["Ada"]


def test_a_look_at_the_desk_in_the_middle_of_the_race_gives_it_up(host, start, daily):
    start(host)
    puzzles.look(host.player, daily.puzzle)
    host.solve()
    [lane] = host.sees_phase("results")["race"]["lanes"]
    assert (lane["outcome"], lane["place"]) == ("abandoned", None)
    assert lane["stop_reason"] == "withdrawn"


def test_a_room_in_which_everyone_has_begun_it_cannot_race_it(host, daily):
    solve(host.player, daily)
    assert host.refusal("start", race=1) == "no_racers"


def test_nobody_is_entered_who_has_not_agreed_to_it(host, join, start):
    host.configure(on_daily=False)
    unaware, willing = join("Unaware"), join("Willing")
    host.configure(on_daily=True)
    willing.send("ready", ready=True)
    host.sees(lambda room: room["seats"][-1]["ready"])
    onlooker = join("Came to watch", watching=True)
    onlooker.send("watch", watching=False)
    host.sees(lambda room: len(room["seats"]) == 4 and not room["seats"][-1]["watching"])
    start(host, willing, join("Warned at the door"))
    assert not unaware.player.attempts.exists()
    assert not onlooker.player.attempts.exists()


def test_agreeing_to_a_fresh_board_is_not_agreeing_to_the_daily_that_has_just_replaced_it(
    host, join, client
):
    client.post(f"/races/{host.room.code}/join/", {"name": "Slow", "daily": ""})
    assert not Seat.objects.get(name="Slow").is_ready
    door = browser_of(None).get(host.room.get_absolute_url()).text
    assert f'name="daily" value="{EASY}"' in door
    client.post(f"/races/{host.room.code}/join/", {"name": "Slow", "daily": EASY})
    assert Seat.objects.get(name="Slow").is_ready
    for shown in ("", "campfires/hard"):
        assert host.refusal("ready", ready=True, daily=shown) == "race_changed"
    host.send("ready", ready=True, daily=EASY)
    host.sees(lambda room: room["seats"][0]["ready"])


def test_door_and_lobby_tell_a_guest_to_sign_in_first_and_bring_them_back(host, join):
    url = host.room.get_absolute_url()
    refused = browser_of(None).post(f"{url}join/", {"name": "Ada"})
    for page in (browser_of(None).get(url), refused, browser_of(join("Bo").player).get(url)):
        notice = page.text.partition("guest-notice")[2].partition("</p>")[0]
        assert f"/accounts/login/?next={url}" in unquote(notice)
        assert "unranked" in notice
        assert "counts for the leaderboard" not in page.text
    assert "guest-notice" not in browser_of(host.player).get(url).text


def test_the_table_is_told_what_is_left_on_the_rooms_clock_however_long_it_was_paused(
    host, start, time
):
    start(host)
    host.table.ask("pause")
    time.advance(minutes=4)
    table = browser_of(host.player).get(f"/races/{host.room.code}/1/table/")
    assert table.context["play_setup"]["ends_in_ms"] == 60_000


def test_its_clock_waits_for_the_player_to_be_looking(host, time):
    host.send("start", race=1)
    host.sees_phase("countdown")
    host.sit_down()
    time.advance(seconds=5)
    snapshot = host.table.receive()
    assert (snapshot["clock"]["state"], snapshot["view"]) == ("waiting", None)


def test_the_chart_leaves_out_what_was_played_after_giving_up(host, start, time):
    start(host)
    time.advance(seconds=2)
    host.send("give_up")
    host.sees_phase("results")
    host.solve()
    race = Race.objects.get()
    assert [line.path for line in chart(race, rows_of(race, clock.now())).lines] == ["M0 400H1000"]


def test_signing_in_to_an_account_that_has_played_it_gives_up_the_lane(host, join, start, daily):
    account = solve(make_account("bo"), daily).player
    bo = join("Bo")
    start(host, bo)
    merge_guest(bo.player, account, signed_up=False)
    assert Race.objects.get().lanes.get(seat=bo.seat).outcome == "abandoned"


@pytest.mark.parametrize("ending", ["give_up", "leave", "removal", "time limit"])
def test_the_attempt_outlives_the_lane(host, join, start, time, ending):
    bo = join("Bo")
    start(host, bo)
    bo.table.ask("pause")
    if ending == "removal":
        host.send("remove", seat=bo.seat)
    elif ending == "time limit":
        time.advance(minutes=6)
    else:
        bo.send(ending)
    host.sees(lambda room: any(lane["outcome"] != "open" for lane in room["race"]["lanes"]))
    bo.table.ask("resume")
    bo.solve()
    assert Score.objects.get().player == bo.player
    assert Race.objects.get().lanes.get(seat=bo.seat).outcome in ("abandoned", "expired")


def test_an_untimed_daily_cannot_be_raced(host):
    switches = {"on_daily": True, "is_public": False, "spectators_see_boards": True}
    for track in ("emberfall/floor", "emberfall/trial", "chess/blitz"):
        assert host.refusal("configure", track=track, **switches) == "bad_setting"
