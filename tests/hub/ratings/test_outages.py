"""An outage is not a loss, and a player cannot pass their own absence off as one."""

import pytest

from hub.attempts import leases, takeover
from hub.attempts.models import Attempt, Lease
from hub.live import consumers
from hub.races import messages
from hub.races.actions.start import do_what_is_due
from hub.races.rating_report import rating_report
from hub.races.rotation import recorded_lanes
from hub.ratings.scale import NEW
from tests.hub.ratings.conftest import FAST, SLOW, ask, assert_rebuilds, finish, lane_of, rating_of
from tests.support.factories import commit
from tests.support.playing import start_quick_race
from tests.support.waiting import eventually

LEASE = 7


@pytest.fixture
def crashed(ada):
    """A race whose board was opened in a process that has since died."""
    race = start_quick_race(ada)
    play = takeover.take_over(lane_of(ada).attempt.token, ada)
    play.resume()
    commit([play.take_append()[0]], LEASE)
    return race


def test_a_race_that_ran_out_during_an_outage_costs_nothing(ada, crashed, time):
    time.now = crashed.ends_at
    do_what_is_due(crashed.room_id, time.now)
    assert (rating_of(ada).skill, rating_of(ada).races) == (NEW, 0)
    assert "cannot lower" in rating_report(lane_of(ada)).note
    leases.renew(LEASE)  # The lane holds the fact, whatever becomes of the evidence.
    assert_rebuilds()


def test_nor_does_one_whose_attempt_was_ended_first(ada, crashed, time):
    time.now = crashed.ends_at
    takeover.take_over(lane_of(ada).attempt.token, ada)
    do_what_is_due(crashed.room_id, time.now)
    assert lane_of(ada).rating_change == 0


@pytest.mark.parametrize(("ms", "gains"), [(FAST, True), (SLOW, False)])
def test_a_finish_after_an_outage_can_only_gain_and_is_no_recording(ada, crashed, ms, gains):
    change = finish(ada, ms).rating_change
    assert change > 0 if gains else change == 0
    assert not recorded_lanes().exists()
    assert_rebuilds()


def test_moving_to_another_process_is_no_outage(ada, crashed):
    leases.renew(LEASE)
    takeover.take_over(lane_of(ada).attempt.token, ada)
    Lease.objects.all().delete()  # The first now holds no clocks.
    assert ask(ada, messages.GiveUp()).rating_change < 0


@pytest.fixture
def playing(ada, open_socket):
    start_quick_race(ada)
    socket = open_socket(lane_of(ada).attempt.socket_path, ada)
    socket.until("snapshot", lambda snapshot: snapshot["view"])
    return socket


def test_a_socket_that_the_player_closes_is_no_outage(ada, playing):
    assert leases.expiry_of(Attempt.objects.get().lease_id)
    playing.close()
    eventually(lambda: Attempt.objects.get().lease_id == 0)
    Lease.objects.all().delete()
    assert ask(ada, messages.GiveUp()).rating_change < 0


def test_a_second_socket_bears_the_lease_before_it_has_moved(ada, playing, open_socket):
    open_socket(lane_of(ada).attempt.socket_path, ada).until("snapshot")
    eventually(lambda: Attempt.objects.filter(epoch=2).exclude(lease_id=0).exists())
    assert Attempt.objects.get().had_outage is False


def test_a_socket_that_is_closed_by_a_shutdown_is_one(ada, playing):
    consumers.shutting_down.set()
    try:
        playing.close()
        eventually(lambda: Attempt.objects.get().had_outage)
    finally:
        consumers.shutting_down.clear()
    assert ask(ada, messages.GiveUp()).rating_change == 0
