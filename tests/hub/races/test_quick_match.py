from hub.accounts.guests import create_guest
from hub.puzzles.models import Use
from hub.races.quick_match import GROUP, quick_match
from hub.races.timer import WAIT_ALONE, WAIT_TOGETHER
from tests.hub.races.conftest import Person
from tests.support.factories import EASY, make_puzzle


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
