from datetime import timedelta

import pytest

from hub import clock
from hub.nights.actions.plans import Plan, plan_as_host
from tests.hub.races.conftest import brisk_feeds, host, join, room, start  # noqa: F401
from tests.support.factories import EASY

MINUTE = timedelta(minutes=1)


@pytest.fixture
def plan(room):  # noqa: F811
    """Has Ada plan a night of two-minute rounds."""

    def plan(rounds=2, starts_in=None, **terms):
        starts_at = starts_in and clock.now() + starts_in
        planned = Plan([(EASY, 2 * MINUTE)] * rounds, starts_at, **terms)
        return plan_as_host(room.seats.first(), planned, clock.now())

    return plan
