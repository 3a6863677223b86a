import re

import pytest
from django.urls import reverse

from hub import catalog, clock, lifecycle
from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.actions import abandon
from hub.attempts.models import Attempt
from hub.challenges import actions, queries
from hub.freeplay.actions import begin_on
from hub.operations.actions import LOG_KEPT, prune
from hub.puzzles.models import StaffPreview, Use
from hub.races.actions.start import COUNTDOWN
from hub.races.models import Race
from hub.races.queries import ghosts_in
from tests.guards.world import found_in
from tests.support.clocks import frozen
from tests.support.factories import (
    EASY,
    browser_of,
    make_account,
    make_daily,
    make_puzzle,
    play_through,
    solve,
)
from tests.support.playing import climb_track, quick_race, race
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


def free_run(player, ms=60_000, before=()):
    puzzle = make_puzzle(use=Use.FREE)
    attempt = begin_on(player, catalog.free_tracks()[EASY], puzzle)
    return play_through(attempt, [*before, *puzzle.line], ms)


def accept(player, run, name="Ben"):
    response = browser_of(player).post(f"{queries.address_of(run)}accept/", {"name": name})
    assert response.status_code == 302, response.text
    return Race.objects.get(room__code=response.url.split("/")[2])


def answer(player, run, ms, name="Ben"):
    raced = accept(player, run, name)
    frozen.now += COUNTDOWN
    play_through(raced.lanes.get().attempt, run.puzzle.line, ms)
    frozen.now += ms * clock.MILLISECOND
    return raced


def words(player, address):
    return " ".join(re.sub(r"<[^>]+>", " ", browser_of(player).get(address).text).split())


def test_a_free_boards_card_leads_to_a_link_that_previews_the_time_and_nothing_of_the_board(ada):
    run = free_run(ada, before=["hint"])
    link = queries.address_of(run)
    assert link in browser_of(ada).get(reverse("free_result", args=[run.token])).text
    assert f'value="http://testserver{link}"' in browser_of(ada).get(link).text
    page = browser_of(None).get(link).text
    assert 'og:title" content="ada challenges you: Campfires Easy"' in page
    assert "Can you beat 1:00.0?" in page
    assert "Hints it took 1" in words(None, link)
    secrets = {"board": "".join(run.puzzle.spec["rows"]), "run": run.token, "id": run.puzzle.token}
    assert not found_in(page, secrets)


def test_the_friend_races_the_recording_after_a_countdown_unrated(ada):
    run = free_run(ada)
    raced = accept(create_guest(), run)
    (ghost,) = ghosts_in(raced)
    assert (raced.kind, raced.puzzle) == ("challenge", run.puzzle)
    assert raced.starts_at == clock.now() + COUNTDOWN
    assert (ghost.kind, ghost.name, ghost.finished_ms) == ("recording", "ada", 60_000)
    assert raced.lanes.get().rating is None


@pytest.mark.parametrize(
    ("ms", "heading", "row", "for_ada", "for_ben"),
    [
        (45_000, "You won the challenge", "Ben 0:45.0 Beat it", "You lost", "You won"),
        (60_000, "A draw", "Ben 1:00.0 A draw", "A draw", "A draw"),
        (75_000, "ada won", "Ben 1:15.0 Beaten", "You won", "You lost"),
    ],
)
def test_both_can_see_who_won(ada, ms, heading, row, for_ada, for_ben):
    run, ben = free_run(ada), create_guest()
    answer(ben, run, ms)
    link = queries.address_of(run)
    assert f"Campfires Easy {heading}" in words(ben, link)
    assert row in words(ada, link)
    assert f"Ben raced your run · Campfires Easy {for_ada}" in words(ada, reverse("races"))
    assert f"Against ada · Campfires Easy {for_ben}" in words(ben, reverse("races"))


def test_many_can_answer_and_are_listed_best_first_in_the_same_queries(
    ada, django_assert_num_queries
):
    challenge = queries.challenge_of(run := free_run(ada), clock.now())
    for name, ms in [("Slow", 90_000), ("Quick", 30_000), ("Banned", 20_000), ("Gone", 20_000)]:
        answer(make_account(name), run, ms, name)
    Player.objects.filter(username="Banned").update(is_active=False)
    lifecycle.delete_player(Player.objects.get(username="Gone"))
    with django_assert_num_queries(2):
        listed = [(x.lane.seat.name, x.verdict) for x in queries.answers_to(challenge)]
    assert listed == [("Quick", "won"), ("Slow", "lost")]


@pytest.mark.parametrize("track", [EASY, "emberfall/floor"])
def test_a_private_race_makes_a_challenge_once_it_is_over(ada, time, track):
    room = race([ada, create_guest()], finishers=1, track=track)
    run = room.race.lanes.first().attempt
    assert queries.challenge_of(run, time.now) is None
    time.now = room.race.ends_at
    assert answer(create_guest(), run, 10_000).lanes.get().place == 1


def test_an_answer_can_be_passed_on_as_a_challenge_of_its_own(ada):
    run = answer(make_account("ben"), free_run(ada), 30_000).lanes.get().attempt
    assert ghosts_in(accept(create_guest(), run))[0].name == "ben"


def test_secret_boards_unfinished_runs_and_climbs_make_no_challenge(ada, time):
    given_up = begin_on(ada, catalog.free_tracks()[EASY], make_puzzle(use=Use.FREE))
    abandon(play_through(given_up, ["ash 1"]).pk, time.now)
    climb = begin_on(ada, climb_track(), make_puzzle("emberfall", climb_track().level, Use.FREE))
    play_through(climb, [*climb.puzzle.line, "resign"])
    runs = [solve(ada, make_daily()), quick_race(ada).attempt, given_up, climb]
    time.advance(days=2)
    for run in runs:
        assert browser_of(None).get(queries.address_of(run)).status_code == 404
        assert browser_of(None).post(f"{queries.address_of(run)}accept/").status_code == 404


def test_a_link_cannot_be_guessed_from_the_runs_number(ada):
    run, other = free_run(ada), free_run(ada)
    swapped = queries.address_of(run).replace(f"/{run.pk}/", f"/{other.pk}/")
    assert browser_of(None).get(swapped).status_code == 404


@pytest.mark.parametrize("who", ["its maker", "one who has raced it", "staff who have seen it"])
def test_one_who_knows_the_board_is_told_so_and_refused(ada, who):
    run, player = free_run(ada), ada if who == "its maker" else make_account("ben")
    if who == "one who has raced it":
        answer(player, run, 90_000)
    elif player != ada:
        StaffPreview.objects.note(player.pk, run.puzzle.game, run.puzzle.fingerprint)
    assert "Start the countdown" not in words(player, queries.address_of(run))
    refused = browser_of(player).post(f"{queries.address_of(run)}accept/")
    assert (refused.status_code, "already seen this board" in refused.text) == (400, True)


def test_a_race_whose_board_never_showed_does_not_use_up_the_try(ada, time):
    run, ben = free_run(ada), create_guest()
    first = accept(ben, run)
    time.now = first.ends_at
    answer(ben, run, 30_000)
    assert [x.verdict for x in queries.recent_answers(ada)] == ["won"]


def test_two_devices_that_accept_at_once_get_one_race(transactional_db, ada):
    challenge, ben = queries.challenge_of(free_run(ada), clock.now()), make_account("ben")
    rooms = at_once(lambda _: actions.accept(challenge, ben, "Ben", clock.now()).pk, range(3))
    assert len(set(rooms)) == Race.objects.count() == 1


def test_a_run_that_was_slower_than_the_limit_runs_out_of_time(ada):
    (ghost,) = ghosts_in(accept(create_guest(), free_run(ada, ms=420_000)))
    assert (ghost.outcome, ghost.finished_ms, ghost.progress) == ("expired", 300_000, 4)


def test_a_link_follows_a_guest_into_their_account_and_ends_with_it(ada):
    link = queries.address_of(free_run(guest := create_guest()))
    assert "A friend challenges you" in words(None, link)
    lifecycle.merge_guest(guest, ada)
    assert "ada challenges you" in words(None, link)
    lifecycle.delete_player(ada)
    assert "No such challenge" in words(None, link)


def test_pruning_keeps_a_run_that_has_been_raced(ada, time):
    raced, ignored = free_run(ada), free_run(ada)
    answer(make_account("ben"), raced, 30_000)
    time.now += 2 * LOG_KEPT
    prune(time.now)
    kept = [queries.challenge_of(Attempt.objects.get(pk=x.pk), time.now) for x in (raced, ignored)]
    assert [each is not None for each in kept] == [True, False]


def test_a_name_stays_text_and_a_bad_one_is_refused_with_its_cause(ada):
    run = free_run(ada)
    refused = browser_of(None).post(f"{queries.address_of(run)}accept/", {"name": "x" * 200})
    assert refused.status_code == 400
    assert not Race.objects.exists()
    answer(create_guest(), run, 30_000, "<b>&")
    assert "&lt;b&gt;&amp;" in browser_of(ada).get(queries.address_of(run)).text


def test_a_friend_who_gives_no_name_is_not_one_more_camper_1(ada):
    raced = accept(create_guest(), free_run(ada), name="")
    assert re.fullmatch(r"Camper \d{3}", raced.lanes.get().seat.name)


def test_a_link_that_no_friend_could_open_says_so(ada, settings):
    settings.ALLOWED_HOSTS = ["*"]
    address, browser = queries.address_of(free_run(ada)), browser_of(ada)
    for host, is_warned in [("127.0.0.1:8000", True), ("192.168.1.5:8000", False)]:
        page = browser.get(address, headers={"host": host}).text
        assert ("works only on this computer" in page) is is_warned
