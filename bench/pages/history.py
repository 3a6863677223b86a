"""Fills a database with a busy site's results, by SQL, since a million solves would take a day."""

from datetime import datetime
from typing import Any

from django.db import connection, models, transaction

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.puzzles.models import Puzzle, Use
from leaderboards.actions import checkpoints
from leaderboards.actions.scores import rebuild
from leaderboards.models import PeriodTotal, Score
from leaderboards.queries.boards import week_of
from leaderboards.rankings import A_DAY_WON

PLAYERS, BUSY_DAYS, VETERAN_DAYS = 100_000, 10, 3 * 365
PLAYERS_OF_ALL = 2000
BUSY_TRACK = "campfires/medium"
VETERAN = "veteran"
SPREAD = "(p.id * 7919 + d.id * 104729) %% 280000"


def fill(now: datetime) -> Player:
    """Everyone has played one track for ten days, and some have played every track today.

    A slow veteran has played them all for three years.
    """
    with transaction.atomic():
        add_dailies(now, VETERAN_DAYS)
        veteran = Player.objects.create_user(VETERAN)
        names = (f"player{number}" for number in range(PLAYERS - 1))
        Player.objects.bulk_create((Player(username=x, name_key=x) for x in names), batch_size=5000)
        add_results(now, _who_played(veteran, now))
        rebuild(veteran)
    checkpoints.renew_all()  # As the worker would have.
    return veteran


def analyse() -> None:
    """As autovacuum would have, over the years."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def add_dailies(now: datetime, count: int) -> None:
    days = [now.date() - back * DAY for back in reversed(range(count))]
    slots = [(day, track) for day in days for track in catalog.daily_tracks().values()]
    empty: dict[str, Any] = {
        "use": Use.DAILY,
        "rules_version": 1,
        "spec": {},
        "line": [],
        "facts": {},
    }
    puzzles = Puzzle.objects.bulk_create(
        Puzzle(game=x.game.slug, level=x.level, fingerprint=f"{day}{x.key}", **empty)
        for day, x in slots
    )
    Daily.objects.bulk_create(
        Daily(date=day, track=track.key, puzzle=puzzle)
        for (day, track), puzzle in zip(slots, puzzles, strict=True)
    )


def _who_played(veteran: Player, now: datetime) -> dict[str, str]:
    busy = f"d.track = '{BUSY_TRACK}' AND d.date > '{now.date() - BUSY_DAYS * DAY}'"
    keen = f"d.track <> '{BUSY_TRACK}' AND d.date = '{now.date()}' AND p.id <= {PLAYERS_OF_ALL}"
    return {
        f"p.id = {veteran.pk}": f"295000 + {SPREAD} / 100",
        f"p.id <> {veteran.pk} AND {busy}": f"20000 + {SPREAD}",
        f"p.id <> {veteran.pk} AND {keen}": f"20000 + {SPREAD}",
    }


def add_results(now: datetime, times: dict[str, str]) -> None:
    """`times` maps a condition on the player `p` and the Daily `d` to their time, both in SQL."""
    moment = f"'{now:%Y-%m-%d %H:%M:%S}'"
    for who, elapsed_ms in times.items():
        _insert(
            Attempt,
            f"dailies_daily d CROSS JOIN accounts_player p WHERE {who}",
            token="p.id || '-' || d.id",
            player="p.id",
            puzzle="d.puzzle_id",
            mode="'daily'",
            outcome="'won'",
            clock_state="'running'",
            elapsed_ms=elapsed_ms,
            score=f"{SPREAD} / 40",
            pauses="p.id %% 3",
            ended_at=moment,
        )
    _insert(
        Score,
        "attempts_attempt a JOIN dailies_daily d ON d.puzzle_id = a.puzzle_id",
        attempt="a.id",
        daily="d.id",
        player="a.player_id",
        listed="TRUE",
        sort_key="a.elapsed_ms / 100",
        elapsed_ms="a.elapsed_ms",
        points="a.score",
        pauses="a.pauses",
        finished_at="a.ended_at",
    )
    monday = now.date() - now.weekday() * DAY
    for period, since in [(week_of(monday), monday), (PeriodTotal.ALL_TIME, "2000-01-01")]:
        _insert(
            PeriodTotal,
            "leaderboards_score s JOIN dailies_daily d ON d.id = s.daily_id "
            f"WHERE d.date >= '{since}' GROUP BY s.player_id, d.track",
            player="s.player_id",
            track="d.track",
            period=f"'{period}'",
            listed="TRUE",
            sort_key=f"sum(s.sort_key) - count(*) * {A_DAY_WON}",
            days="count(*)",
            elapsed_ms="sum(s.elapsed_ms)",
            points="sum(s.points)",
            finished_at="max(s.finished_at)",
        )


def _insert(model: type[models.Model], source: str, **expressions: str) -> None:
    """INSERT … SELECT, with the model's defaults in the columns that are not named."""
    fields = [field for field in model._meta.concrete_fields if field.name != "id"]
    defaults = [
        field.get_db_prep_save(field.get_default(), connection)
        for field in fields
        if field.name not in expressions
    ]
    columns = ", ".join(str(field.column) for field in fields)
    values = ", ".join(expressions.get(field.name, "%s") for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}",
            defaults,
        )
