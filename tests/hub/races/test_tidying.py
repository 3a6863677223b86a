from hub import lifecycle
from hub.accounts.guests import create_guest
from hub.races.actions import seats
from hub.races.actions.seats import ROOM_KEPT, SEAT_KEPT, close_room
from hub.races.models import Lane, Room
from hub.races.tasks import tidy_rooms
from tests.support.factories import browser_of, make_account


def test_seats_lapse_and_then_a_room_that_never_raced_is_forgotten(room, time):
    seats.join(room.pk, create_guest(), "Bo", time.now)
    time.now += SEAT_KEPT * 2
    tidy_rooms()
    assert list(room.seats.values_list("status", flat=True)) == ["here", "left"]
    time.now += ROOM_KEPT
    tidy_rooms()
    assert not Room.objects.exists()


def test_an_abandoned_room_closes_and_its_results_are_kept_for_its_people(
    host, join, start, daphne, time, client
):
    bo = join("Bo")
    start(host, bo)
    time.advance(seconds=42)
    bo.solve()
    for socket in (*host.sockets, *bo.sockets):
        socket.close()
    daphne.settle()
    time.now += ROOM_KEPT * 2
    tidy_rooms()
    assert list(Lane.objects.values_list("outcome", flat=True)) == ["expired", "won"]
    url = host.room.get_absolute_url()
    assert "0:42.0" in browser_of(host.player).get(url).text
    assert "has closed" in client.get(url).text
    assert "0:42.0" not in client.get(url).text
    assert "has closed" in client.post(f"{url}join/").text


def test_closing_a_room_shows_everyone_out(host, time):
    close_room(host.room.pk, time.now)
    assert host.socket.close_code() == 4404


def test_deleting_a_racer_leaves_the_others_results_whole(host, join, start, time):
    bo = join("Bo")
    start(host, bo)
    bo.solve()
    time.advance(seconds=1)
    host.solve()
    host.sees_phase("results")
    lifecycle.delete_player(bo.player)
    lanes = host.connect()["race"]["lanes"]
    assert [(lane["name"], lane["place"]) for lane in lanes] == [("Former player", 1), ("Ada", 2)]
    assert browser_of(host.player).get(f"/races/{host.room.code}/1/results/").status_code == 200


def test_a_seat_in_a_closed_room_is_claimed_and_then_loses_its_name(host, join, time):
    bo, account = join("Bo"), make_account("bo")
    close_room(host.room.pk, time.now)
    lifecycle.merge_guest(bo.player, account, signed_up=True)
    assert account.seats.get().pk == bo.seat
    lifecycle.delete_player(account)
    assert list(host.room.seats.values_list("name", flat=True)) == ["Ada", "Former player"]


def test_a_race_does_not_wait_for_a_host_who_deletes_their_account(host, join, start):
    bo = join("Bo")
    start(host, bo)
    lifecycle.delete_player(host.player)
    bo.solve()
    assert bo.sees_phase("results")["host"] == bo.seat
