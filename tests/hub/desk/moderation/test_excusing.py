import pytest

from hub import clock
from hub.dailies.calendar import DAY
from hub.dailies.models import Excuse
from hub.dailies.streaks import Streak, streaks_of
from tests.hub.desk.staff import logged
from tests.support.clocks import TODAY
from tests.support.factories import EASY, make_account

YESTERDAY = TODAY - DAY


@pytest.fixture
def streaks(ada, played):
    """Ada missed yesterday's Daily and Bea skipped it. Both won the two before, and today's."""
    players = [ada, make_account("bea")]
    for player in players:
        for days_ago in (3, 2, 0):
            played(player, days_ago, 30)
    played(ada, 1)
    return lambda: [streaks_of(player, clock.now())[EASY] for player in players]


def test_an_excuse_for_one_player_mends_their_streak_alone(act, ada, streaks):
    assert streaks() == [Streak(1, 2), Streak(1, 2)]
    page = act(f"players/{ada.pk}/excuse/", day=YESTERDAY, reason="In hospital")
    assert streaks() == [Streak(3, 3), Streak(1, 2)]
    assert "In hospital" in page.text


def test_an_excuse_for_all_mends_every_streak_until_it_is_withdrawn(act, streaks):
    act("excuses/add/", day=YESTERDAY, reason="The site was down")
    assert streaks() == [Streak(3, 3), Streak(3, 3)]
    assert "already excused" in act("excuses/add/", day=YESTERDAY).text
    act(f"excuses/{Excuse.objects.get().pk}/withdraw/", reason="Wrong day")
    assert streaks() == [Streak(1, 2), Streak(1, 2)]
    assert logged() == [
        ("mo", "Excused 13 Mar 2031", "Everyone", "The site was down"),
        ("mo", "Withdrew the excuse for 13 Mar 2031", "Everyone", "Wrong day"),
    ]


@pytest.mark.parametrize("day", ["", "soon", "2026-02-30", "0001-01-01", "9999-12-31", YESTERDAY])
def test_a_day_on_which_the_site_could_have_no_daily_is_refused(act, daily, day):
    assert act("excuses/add/", day=day).context["form"].errors.keys() == {"day"}
    assert not Excuse.objects.exists()


def test_a_moderator_cannot_excuse_themselves_but_the_owner_can(act, moderator, owner):
    assert "Another moderator" in act(f"players/{moderator.pk}/excuse/", day=TODAY).text
    act(f"players/{owner.pk}/excuse/", by=owner, day=TODAY)
    assert Excuse.objects.get().player == owner
