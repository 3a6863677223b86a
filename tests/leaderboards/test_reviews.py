import pytest

from campfires.game import game as campfires
from hub import clock, lifecycle
from hub.accounts.guests import create_guest
from hub.analysis import actions
from hub.analysis.models import AttemptAnalysis, State, Urgency
from hub.attempts.actions import abandon
from hub.dailies.calendar import DAY
from hub.operations.actions import prune
from tests.support.factories import browser_of, make_account, play_through
from tests.support.playing import race

TRIAL = "emberfall/trial"


@pytest.fixture(autouse=True)
def woken(monkeypatch):
    tasks = []
    monkeypatch.setattr(actions, "wake_worker", tasks.append)
    return tasks


def ask(viewer, attempt):
    return browser_of(viewer).post(f"/replays/{attempt.pk}/review/")


def store(attempt, state=State.DONE, **fields):
    version = attempt.puzzle.rules.analysis_version
    fields = {"version": version, "urgency": Urgency.OWN, "asked_at": clock.now()} | fields
    return AttemptAnalysis.objects.create(attempt=attempt, state=state, **fields)


def test_the_worker_makes_a_review_once_for_all_who_ask(played, ada, woken):
    attempt = played(ada, 2, 60, TRIAL)
    assert [ask(viewer, attempt).status_code for viewer in (None, ada, ada)] == [202] * 3
    assert AttemptAnalysis.objects.get().urgency == Urgency.OWN
    assert set(woken) == {"hub.analysis.tasks.analyse_attempts"}
    actions.analyse_waiting()
    woken.clear()
    assert "Your line" in ask(ada, attempt).text
    assert "Their line" in ask(None, attempt).text
    assert not woken


def test_a_review_waits_for_the_answer_and_the_card_says_until_when(played, ada, time):
    attempt = played(ada, 0, 60, TRIAL)
    card = browser_of(ada).get(f"/results/{attempt.token}/").text
    assert ("review open when this Daily closes" in card, "/replays/" in card) == (True, False)
    assert ask(ada, attempt).status_code == 404
    assert not AttemptAnalysis.objects.exists()
    time.now += DAY
    assert (
        f"/replays/{attempt.pk}/review/" in browser_of(ada).get(f"/results/{attempt.token}/").text
    )
    assert ask(ada, attempt).status_code == 202


def test_findings_of_another_version_are_made_again(played, ada):
    store(attempt := played(ada, 2, 60, TRIAL), version=0)
    assert ask(ada, attempt).status_code == 202


def test_a_log_that_cannot_be_analysed_holds_up_no_other_and_is_tried_later(played, ada, time):
    broken, sound = played(ada, 2, 60, TRIAL), played(make_account("bo"), 2, 60, TRIAL)
    broken.log.filter(position=0).update(body="fly")
    for attempt in broken, sound:
        ask(attempt.player, attempt)
        time.advance(seconds=1)
    actions.analyse_waiting()
    assert "could not be made" in ask(ada, broken).text
    assert "Floor 3" in ask(ada, sound).text
    time.now += actions.RETRY_AFTER
    assert ask(ada, broken).status_code == 202


def test_a_full_queue_refuses_onlookers_before_players(played, ada, monkeypatch):
    monkeypatch.setattr(actions, "MOST_WAITING", 1)
    first, second, third = (
        played(x, 2, 60, TRIAL) for x in (make_account("bo"), ada, make_account("cy"))
    )
    asked = [(None, first), (None, second), (ada, second), (third.player, third), (None, first)]
    assert [ask(*each).status_code for each in asked] == [202, 429, 202, 429, 202]


def costs_of(player):
    return browser_of(player).post("/profile/costs/campfires/")


def test_costs_are_added_up_over_the_latest_solves(played, ada, monkeypatch):
    monkeypatch.setattr("hub.analysis.queries.RECENT_SOLVES", 3)
    first, second = campfires.difficulties[:2]
    costs = {first.slug: [5000, 2], second.slug: [7000, 1], "forgotten": [9000, 1]}
    for days_ago in 4, 3, 2, 1:
        store(played(ada, days_ago, 60), costs=costs)
    store(played(ada, 0), costs=costs)  # A miss.
    response = costs_of(ada)
    assert response.context["costs"] == [(second, 21_000, 3), (first, 15_000, 6)]
    assert f'href="/campfires/guide/#{second.anchor}"' in response.text


def test_costs_wait_for_enough_solves_and_then_for_the_worker(played, ada):
    for days_ago in 3, 2:
        played(ada, days_ago, 60)
    assert "After 3 solves" in costs_of(ada).text
    played(ada, 1, 60)
    assert costs_of(ada).status_code == 202
    actions.analyse_waiting()
    assert "Over your last 3 solves" in costs_of(ada).text


def test_an_analysis_follows_its_attempt_into_an_account_and_is_deleted_with_it(played, ada):
    guest = create_guest()
    store(attempt := played(guest, 2, 60), findings={"stalls": []}, costs={"pair": [900, 1]})
    lifecycle.merge_guest(guest, ada, signed_up=True)
    assert list(lifecycle.export_player(ada)["reviews"]) == [
        {"attempt": attempt.pk, "findings": {"stalls": []}, "costs": {"pair": [900, 1]}}
    ]
    lifecycle.delete_player(ada)
    assert not AttemptAnalysis.objects.exists()


def test_a_download_leaves_out_a_review_that_only_a_rival_may_see_yet(ada, time):
    room = race([make_account("bo"), ada], finishers=1)
    attempt = play_through(room.race.lanes.last().attempt, ["ash 1"])
    abandon(attempt.pk, time.now)
    store(attempt)
    assert list(lifecycle.export_player(ada)["reviews"]) == []


def test_an_analysis_is_pruned_after_a_month(played, ada, time):
    store(played(ada, 2, 60))
    for days, left in (29, 1), (31, 0):
        prune(time.now + days * DAY)
        assert AttemptAnalysis.objects.count() == left
