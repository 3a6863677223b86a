"""Rulings that cross on PostgreSQL, where each waits only for the rows that it touches."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction

from hub import lifecycle
from hub.accounts.models import Player
from hub.dailies.calendar import DAY
from hub.dailies.models import DailyRecord
from leaderboards.actions import rulings
from leaderboards.actions.scores import refresh_totals
from leaderboards.models import PeriodTotal
from tests.support.clocks import TODAY
from tests.support.waiting import eventually

pytestmark = [pytest.mark.stack("cluster"), pytest.mark.usefixtures("transactional_db")]


@pytest.fixture
def until_it_waits():
    """Runs work on another thread, and returns its future once it waits for a lock or is done."""

    def run(work):
        try:
            work()
        finally:
            connections.close_all()

    def is_anyone_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def until_it_waits(work):
        future = threads.submit(run, work)
        eventually(lambda: future.done() or is_anyone_waiting())
        return future

    with ThreadPoolExecutor(1) as threads:
        yield until_it_waits


@transaction.atomic
def ban(player):
    player.is_active = False
    player.save(update_fields=["is_active"])
    rulings.relist(player)


def test_a_recount_that_waits_for_a_ban_does_not_list_the_player_again(played, ada, until_it_waits):
    played(ada, 0, 10)
    excused = Player.objects.get()
    with transaction.atomic():
        ban(ada)
        recount = until_it_waits(lambda: rulings.excuse(TODAY - DAY, excused))
    recount.result()
    assert set(PeriodTotal.objects.values_list("listed", flat=True)) == {False}


@pytest.mark.parametrize("leave", [ban, lifecycle.delete_player])
def test_a_player_who_goes_during_their_recount_is_on_no_board(played, ada, until_it_waits, leave):
    played(ada, 0, 10)
    with transaction.atomic():
        record = DailyRecord.objects.select_for_update(no_key=True).get()
        assert record.player.is_active
        leaving = until_it_waits(lambda: leave(ada))
        refresh_totals(record)
    leaving.result()
    assert not PeriodTotal.objects.filter(listed=True).exists()
