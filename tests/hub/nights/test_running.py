"""A night as its room's sockets see it."""

from datetime import timedelta

from hub import catalog, clock
from hub.nights.actions.rounds import BREAK
from hub.puzzles.models import Puzzle, Reservation, Use
from hub.races.actions.start import COUNTDOWN, LONGEST_BOARD_WAIT
from hub.races.models import Seat
from tests.hub.nights.conftest import MINUTE
from tests.support.factories import make_puzzle


def in_round(number):
    return lambda room: room["phase"] == "countdown" and room["night"]["round"] == number


def race(time, number, *racers):
    """See them through that round, which they finish in this order."""
    for racer in racers:
        racer.sees(in_round(number))
        racer.sit_down()
    time.now += COUNTDOWN
    for racer in racers:
        racer.table.until("snapshot", lambda snapshot: snapshot["view"])
        time.now += timedelta(seconds=1)
        racer.solve()


def rows(room):
    fields = ("place", "name", "points", "gain", "previous_place")
    return [tuple(row[each] for each in fields) for row in room["night"]["table"]]


def test_points_add_up_to_a_podium_and_a_latecomer_joins_the_next_round(host, join, plan, time):
    night, bob = plan(), join("Bob")
    assert bob.refusal("next_round", night=night.pk, round=1) == "not_host"
    for _tap in range(2):
        host.send("next_round", night=night.pk, round=1)
    first = host.sees(in_round(1))["race"]
    assert first["ends_in_ms"] - first["starts_in_ms"] == 120_000
    cy = join("Cy")
    host.connect()  # A reload loses nothing.
    host.send("ready", ready=True)
    race(time, 1, host, bob)
    between = cy.sees(lambda room: room["next_round_in_ms"])
    assert rows(between) == [(1, "Ada", 2, 2, None), (2, "Bob", 1, 1, None)]
    assert between["next_round_in_ms"] == 30_000

    time.now += BREAK
    race(time, 2, cy, bob, host)
    end = bob.sees(lambda room: room["night"]["state"] == "over")
    assert rows(end) == [(1, "Ada", 3, 1, 1), (1, "Bob", 3, 2, 2), (1, "Cy", 3, 3, None)]
    assert [each["race"] for each in end["night"]["rounds"]] == [1, 2]
    assert end["next_round_in_ms"] is None

    make_puzzle(use=Use.RACE, in_stock=True)
    host.send("rematch", race=3)
    after = bob.sees_phase("countdown")
    assert after["night"] is None
    assert after["race"]["ends_in_ms"] - after["race"]["starts_in_ms"] == 300_000


def test_it_starts_at_its_time_and_runs_with_a_host_who_never_comes(room, join, plan, time):
    plan(starts_in=timedelta(days=7))
    time.now += timedelta(days=7) - MINUTE
    Seat.objects.update(status="away")
    bob, cy = join("Bob"), join("Cy")
    assert bob.connect()["host"] == room.seats.first().pk
    time.now += MINUTE
    race(time, 1, bob, cy)
    cy.sees(lambda room: room["next_round_in_ms"])
    time.now += BREAK
    race(time, 2, bob, cy)
    end = cy.sees(lambda room: room["night"]["state"] == "over")
    assert [row[:3] for row in rows(end)] == [(1, "Bob", 4), (2, "Cy", 2)]
    assert end["host"] == bob.seat


def test_it_waits_for_a_second_racer_and_then_gives_them_a_moment(host, join, plan, time):
    plan(starts_in=MINUTE)
    host.sees(lambda room: room["next_round_in_ms"] == 60_000)
    time.now += MINUTE
    assert host.sees(lambda room: room["next_round_in_ms"] is None)["phase"] == "lobby"
    join("Bob")
    host.sees(lambda room: room["next_round_in_ms"] == 30_000)
    time.now += BREAK
    assert len(host.sees(in_round(1))["race"]["lanes"]) == 2


def test_a_host_can_run_it_without_racing_hold_it_and_end_it(host, join, plan, time):
    night, bob = plan(rounds=3, host_races=False), join("Bob")
    host.send("next_round", night=night.pk, round=1)
    race(time, 1, bob)
    assert rows(host.sees(lambda room: room["next_round_in_ms"])) == [(1, "Bob", 1, 1, None)]
    host.send("hold", night=night.pk, held=True)
    assert bob.sees(lambda room: room["night"]["is_held"])["next_round_in_ms"] is None
    time.now += 2 * BREAK
    host.send("hold", night=night.pk, held=False)
    assert bob.sees(lambda room: room["next_round_in_ms"])["night"]["round"] == 1
    host.send("end_night", night=night.pk)
    end = bob.sees(lambda room: room["night"]["state"] == "over")
    assert len(end["night"]["rounds"]) == 1
    assert host.refusal("end_night", night=night.pk + 1) == "no_night"


def test_a_hold_ends_when_the_host_leaves(host, join, plan, time):
    night, bob, _cy = plan(starts_in=MINUTE), join("Bob"), join("Cy")
    host.send("hold", night=night.pk, held=True)
    bob.sees(lambda room: room["night"]["is_held"])
    host.send("leave")
    assert bob.sees(lambda room: not room["night"]["is_held"])["next_round_in_ms"] == 60_000


def test_start_is_a_warm_up_before_the_night_and_the_next_round_in_it(host, plan, start, time):
    make_puzzle(use=Use.RACE, in_stock=True)
    night = plan()
    start(host)
    host.solve()
    assert host.sees_phase("results")["night"]["state"] == "planned"
    host.send("next_round", night=night.pk, round=1)
    race(time, 1, host)
    host.sees_phase("results")
    host.send("start", race=3)
    race(time, 2, host)
    assert rows(host.sees(lambda room: room["night"]["state"] == "over"))[0][2] == 2


def test_a_round_queues_for_a_dry_pool_and_the_next_board_is_ordered(host, plan, room, time):
    Puzzle.objects.update(in_stock=False)
    night = plan()
    host.send("next_round", night=night.pk, round=1)
    assert host.sees(lambda room: room["queue_place"])["night"]["round"] == 0
    make_puzzle(use=Use.RACE, in_stock=True)
    time.now += LONGEST_BOARD_WAIT
    host.sees(in_round(1))
    order = Reservation.objects.current(clock.now()).get()
    assert (order.holder, order.level) == (room.topic, catalog.race_tracks()[room.track].level)


def test_a_socket_that_follows_changes_is_sent_the_night_only_when_it_differs(join, plan, time):
    bob = join("Bob", query="?changes")
    plan(starts_in=MINUTE)
    assert bob.socket.until("changes")["room"]["night"]["state"] == "planned"
    time.now += timedelta(seconds=1)
    bob.send("ready", ready=True)
    assert "room" not in bob.socket.until("changes")
