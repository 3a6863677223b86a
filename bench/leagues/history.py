"""Two circles, of 10 and of 200, in which everyone has played every Daily for a year."""

from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.pages.history import SPREAD, add_dailies, add_results, analyse
from hub import catalog, clock
from hub.accounts.models import Player
from hub.api.tokens import make_token
from hub.attempts.models import Outcome
from hub.dailies.calendar import DAY
from hub.nights.models import Night, Round
from hub.puzzles.models import Puzzle
from hub.races.models import Lane, Race, RaceKind, Room, Seat
from hub.ratings.models import Rating
from leaderboards.actions import checkpoints
from leaderboards.actions.scores import rebuild
from leaderboards.circles.models import Circle, Membership
from leaderboards.models import Score
from leaderboards.seasons import actions as seasons
from leaderboards.seasons.models import Season

SIZES = (10, 200)
DAYS, BEST_DAYS = 365, 270
ROUNDS, RACERS = 3, 100
TRACK = "campfires/medium"


def arrange() -> dict[str, Any]:
    now = clock.now()
    if not Circle.objects.exists():
        _fill(now)
    seasons.settle_each(Season.objects.all(), now)  # As the worker would have.
    viewer, client = Player.objects.earliest("pk"), Client(SERVER_NAME="127.0.0.1")
    client.force_login(viewer)
    viewer.api_tokens.all().delete()
    headers = {"Authorization": f"Bearer {make_token(viewer, 'Benchmark')}"}
    small, large = (_pages(circle, now) for circle in Circle.objects.order_by("pk"))

    def queries(path: str) -> int:
        if (status := client.get(path, headers=headers).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")
        with CaptureQueriesContext(connection) as made:
            client.get(path, headers=headers).getvalue()
        return len(made)

    cookies = {name: each.value for name, each in client.cookies.items()}
    return {
        "scores": Score.objects.count(),
        "cookies": {**cookies, "csrftoken": "x" * 32},
        "headers": headers,
        "pages": {name: [f"GET {path}"] for name, path in large.items()},
        "queries": {name: [queries(small[name]), queries(large[name])] for name in large},
    }


def _pages(circle: Circle, now: datetime) -> dict[str, str]:
    season, night = circle.seasons.get(), Night.objects.filter(circle_night__circle=circle)[0]
    today, week = now.date(), f"{now.date() - 7 * DAY:%G-W%V}"
    at, room = f"/circles/{circle.token}", f"/races/{night.room.code}"
    calls = {
        "Dailies": "/dailies/",
        "today's leaderboards": "/leaderboards/",
        "a day's leaderboard": f"/leaderboards/{TRACK}/{today}/",
        "all time": f"/leaderboards/{TRACK}/all-time/",
        "a ladder": f"/leaderboards/{TRACK}/ladder/",
        "a player": f"/players/{circle.owner.username}/",
        "oneself": "/me/",
        "one's results": "/me/results/",
        "one's circles": "/circles/",
        "a circle": f"{at}/",
        "its leaderboard": f"{at}/leaderboards/{TRACK}/{today}/",
        "its season": f"{at}/seasons/{season.pk}/",
        "a week of that": f"{at}/seasons/{season.pk}/?period={week}",
        "its race night": f"{at}/nights/{night.pk}/",
        "rooms": "/races/",
        "a room": f"{room}/",
        "a race's results": f"{room}/1/results/",
        "a room's race night": f"{room}/nights/{night.pk}/",
    }
    return {
        "Baseline: `/healthz`": "/healthz",
        "The season's page": season.get_absolute_url(),
        "… for one day": f"{season.get_absolute_url()}?day={today}",
        "… for one week": f"{season.get_absolute_url()}?week={week}",
        **{f"API: {name}": f"/api/v1{path}" for name, path in calls.items()},
    }


def _fill(now: datetime) -> None:
    with transaction.atomic():
        names = (f"player{number}" for number in range(max(SIZES)))
        players = Player.objects.bulk_create(Player(username=x, name_key=x) for x in names)
        add_dailies(now, DAYS)
        add_results(now, {"TRUE": f"20000 + {SPREAD}"})
        rebuild(players[0])
        settled = {"track": TRACK, "races": 50, "last_lane": 1}
        Rating.objects.bulk_create(Rating(player=x, mu=1300 + x.pk, **settled) for x in players)
        for size in SIZES:
            _add_circle(players[:size], now)
    checkpoints.renew_all()
    analyse()


def _add_circle(members: list[Player], now: datetime) -> None:
    circle, began = Circle.objects.create(owner=members[0], name="Ours"), now - (DAYS - 1) * DAY
    Membership.objects.bulk_create(
        Membership(circle=circle, player=each, joined_at=began) for each in members
    )
    for days in range(0, DAYS - 1, 7):
        circle.nights.create(night=_night(members[:RACERS], began + days * DAY))
    terms = {"tracks": list(catalog.daily_tracks()), "weekdays": list(range(7))}
    dates = {"first_day": began.date(), "last_day": now.date()}
    seasons.save(Season(circle=circle, name="The year", best_days=BEST_DAYS, **dates, **terms))


def _night(racers: list[Player], at: datetime) -> Night:
    room, puzzle = Room.objects.create(track=TRACK, closed_at=at), Puzzle.objects.earliest("pk")
    seats = Seat.objects.bulk_create(Seat(room=room, player=x, name=x.username) for x in racers)
    night = Night.objects.create(room=room, began_at=at, ended_at=at)
    # Of the kind that may share a board, which spares making one for each.
    terms = {
        "kind": RaceKind.CHALLENGE,
        "puzzle": puzzle,
        "goal": 8,
        "spectators_see_boards": False,
    }
    for number in range(1, ROUNDS + 1):
        race = Race.objects.create(
            room=room, number=number, track=TRACK, starts_at=at, ends_at=at, **terms
        )
        Round.objects.create(
            night=night, number=number, track=TRACK, limit=timedelta(minutes=5), race=race
        )
        won = {"race": race, "outcome": Outcome.WON, "rivals": len(seats) - 1}
        Lane.objects.bulk_create(
            Lane(seat=seat, place=place, finished_ms=1000 * place, **won)
            for place, seat in enumerate(seats, 1)
        )
    return night
