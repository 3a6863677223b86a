"""What the pages say of a quick match."""

import re

import pytest
from django.utils.html import strip_tags

from hub import clock
from hub.accounts.guests import create_guest
from hub.attempts.models import Outcome
from hub.races import messages
from hub.races.actions import requests
from hub.races.actions.seats import close_room, create_room
from hub.races.models import Ghost
from hub.races.pacer_names import pacer_name
from hub.ratings.models import Rating
from hub.ratings.scale import CEILING, SETTLED_AFTER, STRONGEST_PACER, WEAKEST_PACER, pacers_near
from tests.support.factories import EASY, browser_of, make_account, play_through
from tests.support.playing import quick_race, start_quick_race

FLOOR = "emberfall/floor"


def words_of(player, path):
    response = browser_of(player).get(path)
    assert response.status_code == 200
    return " ".join(re.sub("[\u2068\u2069]", "", strip_tags(response.text)).split())


def part_of(race, name):
    return f"{race.room.get_absolute_url()}{race.number}/{name}/"


def pace(race, *finishes_ms, **result):
    for ghost, ms in zip(race.ghosts.all(), finishes_ms, strict=True):
        Ghost.objects.filter(pk=ghost.pk).update(finished_ms=ms, outcome=Outcome.WON, **result)


def finish(player, race, time, ms=30_000):
    play_through(race.lanes.get(seat__player=player).attempt, race.puzzle.line, ms=ms)
    time.advance(milliseconds=ms)


@pytest.mark.parametrize(
    ("finishes_ms", "said"),
    [
        ((50_000, 40_000, 32_500), "You win 0:30.0 · 2.5 s ahead of Stoat (pacer)"),
        ((50_000, 29_000, 10_000), "3rd of 4 0:30.0 · 1.0 s behind Otter (pacer)"),
        ((95_000, 99_000, 93_500), "You win 0:30.0 · 1:03.5 ahead of Stoat (pacer)"),
        ((50_000, 30_050, 40_000), "A dead heat 0:30.0 · level with Otter (pacer)"),
    ],
)
def test_a_result_gives_the_place_and_the_margin_to_the_nearest_rival(ada, time, finishes_ms, said):
    race = start_quick_race(ada)
    pace(race, *finishes_ms)
    finish(ada, race, time)
    assert said in words_of(ada, part_of(race, "results"))


def test_a_finisher_has_their_place_and_rating_while_a_stranger_idles(ada, time):
    idle = make_account("idle")
    race = start_quick_race(ada, idle)
    pace(race, 35_000, 40_000)
    finish(ada, race, time)
    change = race.lanes.get(seat__player=ada).rating_change
    own = words_of(ada, part_of(race, "own"))
    assert "You win 0:30.0" in own
    assert f"Rating {1500 + change}? provisional +{change}" in own
    assert "Race again" in own
    assert browser_of(idle).get(part_of(race, "own")).status_code == 404
    assert "Back to the race" in words_of(idle, "/races/")
    assert "Back to" not in words_of(ada, "/races/")


def test_a_score_has_no_place_until_the_others_are_done_and_its_board_stays_secret(ada, time):
    bo = make_account("bo")
    race = start_quick_race(ada, bo, track=FLOOR)
    pace(race, 20_000, 40_000, score=1)
    finish(ada, race, time)
    assert "Your place comes when the others are done" in words_of(ada, part_of(race, "own"))
    requests.perform(race.room_id, bo.seats.get().pk, messages.GiveUp(), clock.now())
    results = words_of(ada, part_of(race, "results"))
    assert re.search(r"You win Scored [\d,]+ · [\d,]+ points ahead of \w+ \(pacer\)", results)
    assert "nobody may see the racers’ boards" in results


def test_a_result_is_set_beside_the_racers_best(ada):
    lanes = [quick_race(ada, ms) for ms in (30_000, 500, 40_000, 20_000)]
    first, held, slower, faster = (words_of(ada, part_of(x.race, "results")) for x in lanes)
    assert "best" not in first
    assert "Your best is 0:30.0" in held
    assert "Your best is 0:30.0" in slower
    assert "A new best, beating your 0:30.0" in faster


def test_a_loss_to_pacers_at_their_ceiling_is_not_said_to_count_for_nothing(ada, time):
    for _ in range(3):
        race = start_quick_race(ada)
        pace(race, 90_000, 90_000, 90_000)
        finish(ada, race, time)
    race = start_quick_race(ada)
    assert race.lanes.get().rating == CEILING
    pace(race, 10_000, 10_000, 10_000)
    finish(ada, race, time)
    assert race.lanes.get().rating_change < 0
    assert "only people" not in words_of(ada, part_of(race, "results"))


def test_a_held_run_is_not_called_a_win(ada):
    lane = quick_race(ada, ms=500)
    results = words_of(ada, part_of(lane.race, "results"))
    assert "Not counted" in results
    assert "You win" not in results


def test_a_match_keeps_its_results_and_labels_once_its_room_has_closed(ada):
    race = quick_race(ada).race
    close_room(race.room_id, clock.now())
    page = words_of(ada, race.room.get_absolute_url())
    assert "Race again" in page
    assert page.count("Otter Pacer") == 2  # In the table, and under the chart.


def test_the_races_page_gives_a_rating_for_each_level_raced(ada):
    rating = 1500 + quick_race(ada).rating_change
    page = words_of(ada, "/races/")
    assert f"Campfires Easy 6×6 {rating}? provisional your rating" in page
    assert page.count("your rating ") == 1


def test_no_two_pacers_in_a_race_share_a_name():
    for mu in range(WEAKEST_PACER - 200, STRONGEST_PACER + 200, 7):
        assert len({pacer_name(each.shown) for each in pacers_near(mu, 3)}) == 3


@pytest.mark.parametrize(("given", "kept"), [("", "ben"), ("Benji", "Benji")])
def test_signing_up_replaces_a_made_up_name_but_not_a_chosen_one(db, given, kept):
    guest = create_guest()
    create_room(guest, given, EASY, clock.now())
    assert re.fullmatch(given or r"Camper \d{3}", quick_race(guest).seat.name)
    guest.is_guest, guest.username = False, "ben"
    assert quick_race(guest).seat.name == kept


def test_a_race_that_a_stranger_idles_in_counts_among_recent_places_and_bests(ada, time):
    race = start_quick_race(ada, make_account("idle"))
    pace(race, 20_000, 40_000)
    finish(ada, race, time)
    later = start_quick_race(ada)
    pace(later, 50_000, 50_000, 50_000)
    finish(ada, later, time, ms=35_000)
    results = browser_of(ada).get(part_of(later, "results"))
    assert [(x.place, x.is_win) for x in results.context["recent"]] == [(2, False), (1, True)]
    assert "Your best is 0:30.0" in results.text


def test_a_racers_own_replay_leads_on_to_the_next_match(ada, time):
    replay = f"/replays/{quick_race(ada).attempt_id}/"
    assert f'name="track" value="{EASY}">Race again' in browser_of(ada).get(replay).text
    time.advance(days=31)
    assert "Race again" not in words_of(None, replay)


def test_a_scored_race_is_charted_by_score(ada):
    lane = quick_race(ada, track=FLOOR)
    chart = browser_of(ada).get(part_of(lane.race, "results")).context["chart"]
    assert chart.top == max(line.row.run.score for line in chart.lines)
    for row, path in chart.lines:
        heights = ["400", *re.findall(r"V(\d+)", path)]
        assert int(heights[-1]) == 400 - 400 * row.run.score // chart.top


def test_a_settled_rating_leads_to_the_ladder(ada):
    results, ladder = part_of(quick_race(ada).race, "results"), f"/leaderboards/{EASY}/ladder/"
    assert ladder not in browser_of(ada).get(results).text
    Rating.objects.update(races=SETTLED_AFTER)
    assert ladder in browser_of(ada).get(results).text
