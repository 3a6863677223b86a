from itertools import count
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.calendar import DAY
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from hub.races.actions.seats import create_room
from hub.races.models import Lane, Race
from leaderboards.actions.scores import record_daily_result
from leaderboards.badges import progress_on_badges, take_news
from leaderboards.queries.players import history_of
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_account, make_daily, make_puzzle


def earned(player):
    standing = progress_on_badges(history_of(player, NOON))
    return {award.slug for award, got in standing if got == award.needed}


def test_a_profile_shows_streaks_rate_calendar_and_plot(client, played, ada):
    for days_ago, seconds in [(40, 100), (4, 50), (3, 40), (2, 30), (1, None), (0, 20)]:
        played(ada, days_ago, seconds)
    page = client.get("/players/ADA/").context
    easy = page["summaries"][0]
    assert (easy.streak.current, easy.streak.best, easy.rate, easy.best) == (1, 3, 83, 20_000)
    assert easy.median == 40_000
    _, march = page["months"][-1]
    assert [mark for _, mark in march[2]] == ["won", "won", "won", "missed", "won", "", ""]
    assert page["plot"].results.count("M") == 5
    assert page["plot"].medians == "M0 0L925 210"


def test_a_profile_has_no_month_from_before_the_player_came(client, played, ada):
    Player.objects.update(date_joined=NOON)

    def months(query=""):
        page = client.get(f"/players/ada/{query}").context
        return [first.month for first, _ in page["months"]], page["earlier"]

    assert months() == months("?until=2030-06") == ([3], None)
    played(ada, 20, 10)  # As a guest, say.
    assert months() == ([2, 3], None)


def test_a_profile_shows_the_times_and_scores_of_free_play(client, ada):
    def end(game="campfires", level="easy", mode="free", outcome="won", **figures):
        ended = {"player": ada, "mode": mode, "outcome": outcome, "ended_at": NOON}
        Attempt.objects.create(puzzle=make_puzzle(game, level), **ended, **figures)

    assert "Free play" not in client.get("/players/ada/").text
    for seconds in (90, 20, 40):
        end(elapsed_ms=seconds * 1000)
    for other in ({"outcome": "abandoned"}, {"mode": "race"}, {"removed_at": NOON}):
        end(elapsed_ms=1000, **other)
    end("emberfall", "floor-1", outcome="lost", score=1250)
    page = client.get("/players/ada/")
    assert [row[2:] for row in page.context["free_play"]] == [(3, 20_000, 40_000), (1, 1250, 1250)]
    assert "0:40.0" in page.text
    assert "1,250" in page.text


def test_a_track_that_was_never_played_says_so(client, played, ada):
    played(ada, 0, 10)
    page = client.get("/players/ada/").text
    assert "1 won of 1" in page
    assert (page.count(" won of "), page.count("No Daily played yet")) == (1, 3)


@pytest.mark.parametrize("query", ["until=9999-12", "until=0001-01", "until=%00", "track=nope"])
def test_a_profile_shrugs_off_a_bad_query(client, played, ada, query):
    played(ada, 0, 10)
    assert client.get(f"/players/ada/?{query}").status_code == 200


def test_a_guests_profile_is_theirs_alone(client, played):
    guest = played(create_guest(), 0, 10).player
    assert "Sign up to keep" in browser_of(guest).get("/profile/").text
    for name in (guest.username, "nobody", "%00"):
        assert client.get(f"/players/{name}/").status_code == 404
    assert "Nothing to count yet" in client.get("/profile/").text


def test_there_are_a_dozen_badges_each_with_its_own_drawing_and_listed_in_a_guide(client, ada):
    awards = [award for award, _ in progress_on_badges(history_of(ada, NOON))]
    paths = [finders.find(f"{award.folder}/badges/{award.slug}.svg") for award in awards]
    assert (
        len({Path(path).read_text().partition("</title>")[2] for path in paths})
        == len(awards)
        >= 12
    )
    guides = client.get("/campfires/guide/").text + client.get("/emberfall/guide/").text
    assert [award.title for award in awards if award.drawing not in guides] == []


def test_streak_badges_come_on_their_day_and_are_kept_after_a_miss(played, ada):
    news = {}
    for day in range(1, 31):
        played(ada, 32 - day, 45)
        news |= {award.slug: day for award in take_news(ada, NOON)}
    assert news == {"first-light": 1, "three-nights": 3, "week-of-embers": 7, "full-moon": 30}
    played(ada, 1)
    assert earned(ada) == set(news)


def test_a_whole_day_earns_the_dailies_badges(played, ada):
    for track in (EASY, "campfires/medium", "campfires/hard"):
        played(ada, 0, 29, track)
    assert earned(ada) == {"first-light", "quick-spark", "hard-ground"}
    played(ada, 0, 29, "emberfall/trial")
    assert {"whole-camp", "lamplighter"} < earned(ada)


@pytest.mark.parametrize(
    ("slug", "game", "level", "times", "result"),
    [
        ("own-compass", "campfires", "easy", 10, {"mode": "free"}),
        ("woodpile", "campfires", "easy", 100, {"mode": "race"}),
        ("wildfire", "emberfall", "trial", 1, {"mode": "daily", "score": 7000}),
        ("high-tower", "emberfall", "floor-1", 1, {"mode": "free", "progress": 25}),
    ],
)
def test_a_games_badge_takes_exactly_what_it_says(ada, slug, game, level, times, result):
    days = count()

    def win(**fields):
        if level == "trial":
            puzzle = make_daily(TODAY - next(days) * DAY, "emberfall/trial").puzzle
        else:
            puzzle = make_puzzle(game, level)
        won = {"player": ada, "puzzle": puzzle, "outcome": "won", "ended_at": NOON}
        record_daily_result(Attempt.objects.create(**won, **fields))

    if times == 1:
        win(mode=result["mode"], score=6999, progress=24)
    win(**result | {"mode": "practice"})
    for _ in range(times):
        assert slug not in earned(ada)
        win(**result)
    assert slug in earned(ada)


def test_only_races_against_rivals_count(ada):
    room = create_room(ada, "", EASY, NOON)
    for number, (place, rivals) in enumerate([(1, 0), (None, 1), (2, 1), *[(1, 3)] * 5]):
        assert ("off-the-mark" in earned(ada)) is (number > 2)
        assert "front-runner" not in earned(ada)
        terms = {"goal": 6, "spectators_see_boards": True, "starts_at": NOON, "ends_at": NOON}
        race = Race.objects.create(
            room=room, number=number, puzzle=make_puzzle(use=Use.RACE), **terms
        )
        Lane.objects.create(race=race, seat=room.seats.get(), place=place, rivals=rivals)
    assert history_of(ada, NOON).races == (7, 6, 5)
    assert "front-runner" in earned(ada)


def test_a_badge_is_announced_once_even_across_signing_up(played):
    guest = played(create_guest(), 0, 45).player
    assert "First light" in browser_of(guest).post("/profile/badges/announce/").text
    merge_guest(guest, account := make_account(), signed_up=True)
    assert browser_of(account).post("/profile/badges/announce/").status_code == 204
