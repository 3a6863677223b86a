import pytest
from django.core.management import CommandError, call_command

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import Daily
from hub.desk.actions import moderation
from hub.moderation.models import Flag
from leaderboards.models import Score
from tests.support.factories import play_through


@pytest.mark.stack("cluster")  # The browser tour runs it on SQLite.
def test_the_demo_brings_the_pages_alive_with_labelled_samples_and_can_be_removed(client, db):
    call_command("demo", days=2)
    assert all(
        name.startswith("Sample:") for name in Player.objects.values_list("username", flat=True)
    )
    assert all("<tr data-entry" in x for x in client.get("/leaderboards/").context["cards"][:4])
    assert not Flag.objects.exists()
    assert len(client.get("/leaderboards/campfires/easy/ladder/").context["ladder"].rows) > 2
    assert "(recording)" in client.get("/players/Sample:Owl/").text
    trials = Attempt.objects.filter(puzzle__game="emberfall", outcome=Outcome.WON)
    assert len({trial.score for trial in trials}) > 2, "more than each day's par"
    old = Score.objects.earliest("finished_at")
    for path in ("/players/Sample:Owl/", f"/replays/{old.pk}/", old.daily.practice_url):
        assert client.get(path).status_code == 200
    with pytest.raises(CommandError, match="already here"):
        call_command("demo")
    call_command("demo", remove=True)
    assert not Player.objects.exists()


@pytest.mark.stack("embedded")
def test_a_playtest_is_no_real_result_and_a_renamed_sample_is_still_a_sample(daily, ada):
    playtest = Attempt.objects.create(player=ada, puzzle=daily.puzzle, mode=Mode.PLAYTEST)
    play_through(playtest, daily.puzzle.line)
    call_command("demo", days=1)
    assert not Daily.objects.filter(live_at=None).exists(), "played, so it must never move"
    moderation.rename(ada, Player.objects.get(username="Sample:Owl"), "camper", "To try it out")
    call_command("demo", remove=True)
    assert Player.objects.get() == ada


def test_the_demo_refuses_a_site_with_real_results(played, ada):
    played(ada, 0, 10)
    with pytest.raises(CommandError, match="real results"):
        call_command("demo")
    assert Player.objects.count() == 1
