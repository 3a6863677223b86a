from functools import partial

from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub.accounts.guests import create_guest
from hub.attempts import takeover
from hub.attempts.journal import store_or_fail
from hub.attempts.messages import Move
from hub.attempts.models import Attempt, Outcome
from hub.puzzles.models import Use
from hub.races.actions import seats
from hub.races.actions.finish import record_finishes
from hub.races.actions.locks import changing_room
from hub.races.actions.start import COUNTDOWN, start_race
from hub.races.models import Lane, Seat
from tests.support.factories import EASY, make_puzzle
from tests.support.threads import at_once


def winning_append(lane):
    play = takeover.take_over(lane.attempt.token, lane.attempt.player)
    play.resume()
    for number, move in enumerate(lane.attempt.puzzle.line, 1):
        play.move(Move(number, move))
    return play.take_append()[0]


def start_room(racers, now):
    """Return how many queries the start took."""
    make_puzzle(use=Use.RACE, in_stock=True)
    room = seats.create_room(create_guest(), "", EASY, now)
    Seat.objects.bulk_create(Seat(room=room, player=create_guest()) for _ in range(racers - 1))
    with CaptureQueriesContext(connection) as queries, changing_room(room.pk) as locked:
        start_race(locked, now)
    return len(queries)


def test_a_hundred_racers_start_in_about_as_many_queries_as_two(db, time):
    # SQLite takes only so many rows in one INSERT.
    assert start_room(100, time.now) <= start_room(2, time.now) + 5
    assert Lane.objects.count() == 102


def test_finishes_in_many_rooms_share_five_queries(db, time, django_assert_num_queries):
    for _ in range(3):
        start_room(3, time.now)
    time.now += 2 * COUNTDOWN
    finishers = [each for n, each in enumerate(Attempt.objects.order_by("pk")) if n % 3]
    for attempt in finishers:
        attempt.outcome, attempt.ended_at = Outcome.WON, time.now
    with django_assert_num_queries(5):
        record_finishes(finishers)
    results = [("open", 0), ("won", 5000), ("won", 5000)]
    assert list(Lane.objects.values_list("outcome", "finished_ms")) == results * 3


def test_two_processes_finishing_racers_in_the_same_rooms_do_not_deadlock(transactional_db, time):
    for _ in range(4):
        start_room(2, time.now)
    time.now += COUNTDOWN
    appends = [winning_append(lane) for lane in Lane.objects.all()]
    receipts = at_once(partial(store_or_fail, lease_id=1), [appends[::2], appends[::-2]])
    assert [[each.result.outcome for each in batch] for batch in receipts] == [["won"] * 4] * 2
    assert set(Lane.objects.values_list("outcome", "place")) == {("won", 1)}
