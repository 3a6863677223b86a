import pytest

from hub.accounts.guests import create_guest
from hub.puzzles.models import Use
from hub.races.actions.races import WAIT_ALONE, WAIT_TOGETHER
from hub.races.actions.seats import GROUP, join, quick_match
from tests.hub.races.conftest import Person
from tests.support.factories import EASY, make_puzzle
from tests.support.threads import at_once


def test_strangers_share_a_room_that_starts_by_itself_and_rematches_only_the_willing(
    open_socket, time
):
    people = []
    for _ in range(2):
        make_puzzle(use=Use.RACE, in_stock=True)
        guest = create_guest()
        people.append(Person(open_socket, quick_match(guest, "Sam", EASY, time.now), guest))
    first, second = people
    assert first.refusal("start", race=1) == "not_host"
    time.now += WAIT_TOGETHER
    assert [lane["name"] for lane in first.sees_phase("countdown")["race"]["lanes"]] == [
        "Sam",
        "Sam 2",
    ]
    time.advance(seconds=5)
    for person in people:
        person.send("give_up")
    second.sees_phase("results")
    second.send("rematch", race=2)
    first.sees(lambda room: room["starts_by_itself_in_ms"])
    time.now += WAIT_ALONE
    assert [lane["seat"] for lane in first.sees_phase("countdown")["race"]["lanes"]] == [
        second.seat
    ]


def test_a_room_is_shared_only_on_one_level_while_it_has_space_and_time(db, time):
    def match(track=EASY):
        return quick_match(create_guest(), "", track, time.now).pk

    group = {match() for _ in range(GROUP)}
    assert len(group) == 1
    others = [match(), match("campfires/hard")]
    time.now += WAIT_ALONE
    assert len({*group, *others, match()}) == 4


@pytest.mark.parametrize("ending", ["solve", "give up", "time limit"])
def test_a_latecomers_race_is_timed_as_soon_as_the_last_one_ends(open_socket, time, ending):
    make_puzzle(use=Use.RACE, in_stock=True)
    guest, late = create_guest(), create_guest()
    first = Person(open_socket, quick_match(guest, "", EASY, time.now), guest)
    time.now += WAIT_ALONE
    first.sees_phase("countdown")
    time.advance(seconds=6)
    join(first.room.pk, late, "", time.now)
    watcher = Person(open_socket, first.room, late)
    if ending == "solve":
        first.sit_down()
        first.table.ask("resume")
        first.solve()
    elif ending == "give up":
        first.send("give_up")
    else:
        time.advance(minutes=5)
    assert watcher.sees(lambda room: room["starts_by_itself_in_ms"])["phase"] == "results"


def test_people_who_ask_at_one_moment_find_each_other(transactional_db, time):
    guests = [create_guest() for _ in range(4)]
    assert len(set(at_once(lambda guest: quick_match(guest, "", EASY, time.now).pk, guests))) == 1
