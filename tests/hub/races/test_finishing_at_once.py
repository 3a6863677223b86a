from functools import partial

from hub.accounts.guests import create_guest
from hub.attempts import takeover
from hub.attempts.journal import store_or_fail
from hub.attempts.messages import Move
from hub.puzzles.models import Use
from hub.races.actions import seats
from hub.races.actions.locks import changing_room
from hub.races.actions.races import COUNTDOWN, start_race
from hub.races.models import Lane
from tests.support.factories import EASY, make_puzzle
from tests.support.threads import at_once


def winning_append(lane):
    play = takeover.take_over(lane.attempt.token, lane.attempt.player)
    play.resume()
    for number, move in enumerate(lane.attempt.puzzle.line, 1):
        play.move(Move(number, move))
    return play.take_append()[0]


def test_two_processes_finishing_racers_in_the_same_rooms_do_not_deadlock(transactional_db, time):
    for _ in range(4):
        make_puzzle(use=Use.RACE, in_stock=True)
        room = seats.create_room(create_guest(), "", EASY, time.now)
        seats.join(room.pk, create_guest(), "", time.now)
        with changing_room(room.pk) as locked:
            start_race(locked, time.now)
    time.now += COUNTDOWN
    appends = [winning_append(lane) for lane in Lane.objects.all()]
    receipts = at_once(partial(store_or_fail, lease_id=1), [appends[::2], appends[::-2]])
    assert [[each.result.outcome for each in batch] for batch in receipts] == [["won"] * 4] * 2
    assert set(Lane.objects.values_list("outcome", "place")) == {("won", 1)}
