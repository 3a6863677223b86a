"""The host's "finish in 30 s"."""

from datetime import timedelta

from hub import clock
from hub.attempts import takeover
from hub.attempts.messages import Move
from hub.races import messages
from hub.races.actions import requests
from hub.races.actions.hurry import LAST_CALL
from hub.races.actions.start import do_what_is_due
from tests.support import playing
from tests.support.factories import commit, make_daily, play_through

TEN_SECONDS = timedelta(seconds=10)


def test_every_racer_and_every_clock_is_told(host, join, start, time):
    bob, cy = join("Bob"), join("Cy")
    start(host, bob, cy)
    time.now += TEN_SECONDS
    assert bob.refusal("finish", race=1) == "not_host"
    assert host.refusal("finish", race=2) == "not_racing"
    host.send("finish", race=1)
    assert cy.sees(lambda room: room["race"]["is_hurried"])["race"]["ends_in_ms"] == 30_000
    for racer in (host, bob, cy):
        assert racer.table.until("snapshot")["clock"]["limit_ms"] == 40_000
    assert bob.sit_down()["clock"]["limit_ms"] == 40_000  # As after a reload.
    time.now += TEN_SECONDS
    host.send("finish", race=1)  # It adds no time.
    bob.solve()
    time.now += LAST_CALL - TEN_SECONDS
    cy.table.send("move", n=1, move=cy.attempt.puzzle.line[0])
    last = cy.table.until("snapshot")
    assert (last["outcome"], last["acked"], last["clock"]["elapsed_ms"]) == ("expired", 0, 40_000)
    ended = host.sees(lambda room: all(x["outcome"] != "open" for x in room["race"]["lanes"]))
    assert [(x["name"], x["place"]) for x in ended["race"]["lanes"]] == [
        *[("Bob", 1), ("Ada", None), ("Cy", None)]
    ]


def test_a_score_so_far_still_places(ada, time):
    room = playing.race([ada], finishers=0, track="emberfall/floor")
    lane, line = room.race.lanes.get(), room.race.puzzle.line
    so_far = play_through(lane.attempt, [*line[:-2], line[-1]], ms=5000)  # A torch short.
    assert so_far.is_open
    assert so_far.score > 0
    requests.perform(room.pk, room.host_id, messages.Finish(1), clock.now())
    time.now += LAST_CALL
    do_what_is_due(room.pk, clock.now())
    lane.refresh_from_db()
    assert (lane.outcome, lane.place, lane.score) == ("expired", 1, so_far.score)


def test_a_socket_that_missed_the_news_cannot_finish_late(ada, time):
    room = playing.race([ada], finishers=0)
    lane = room.race.lanes.get()
    play = takeover.take_over(lane.attempt.token, ada)
    play.resume()
    requests.perform(room.pk, room.host_id, messages.Finish(1), clock.now())
    time.now += LAST_CALL + TEN_SECONDS
    play.hear(clock.now())
    for number, move in enumerate(room.race.puzzle.line, 1):
        play.move(Move(number, move))
    assert commit([play.take_append()[0]]) == [True]
    do_what_is_due(room.pk, clock.now())
    lane.refresh_from_db()
    assert (lane.outcome, lane.place) == ("expired", None)


def test_an_attempt_at_a_daily_keeps_its_own_clock(host, start, time):
    daily = make_daily()
    host.configure(on_daily=True)
    start(host)
    host.send("finish", race=1)
    host.sees(lambda room: room["race"]["is_hurried"])
    time.now += LAST_CALL
    host.sees_phase("results")
    assert (host.attempt.is_open, host.attempt.closes_at) == (True, daily.closes_at)
