from datetime import date, datetime

from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404
from ninja import Router
from pydantic import BaseModel, Field

from hub import catalog, clock
from hub.accounts.models import Player as Account
from hub.accounts.queries import public_account
from hub.api.callers import Request
from hub.api.routing import Paged, PageNumber, get
from hub.attempts.models import COUNTED_AWAY_MS, Outcome
from hub.attempts.modes import Mode
from hub.protocol import Ranking
from hub.ratings.queries import ratings_of
from leaderboards.badges import progress_on_badges
from leaderboards.queries import players

router = Router(tags=["Players"])

RESULTS_A_PAGE = 100


class DailyRecord(BaseModel):
    track: str
    ranking: Ranking
    streak: int
    best_streak: int
    played: int
    won: int
    best: int | None = Field(description="Milliseconds or a score, as the track is ranked.")
    median: int | None


class Rating(BaseModel):
    track: str
    rating: int
    is_provisional: bool


class RaceRecord(BaseModel):
    entered: int
    finished: int
    won: int


class Player(BaseModel):
    name: str
    is_guest: bool
    dailies: list[DailyRecord]
    ratings: list[Rating]
    races: RaceRecord
    badges: list[str]


class Result(BaseModel):
    id: int
    game: str
    level: str
    mode: Mode
    daily: date | None = Field(description="The day, if the puzzle is a Daily.")
    outcome: Outcome
    ended_at: datetime
    elapsed_ms: int = Field(description="With the clock running.")
    away_ms: int = Field(description="Time away that counts towards its rank.")
    score: int
    hints_used: int
    is_ranked: bool
    is_held: bool = Field(description="Out of the ranks until a moderator has looked.")
    is_removed: bool


class Results(Paged):
    rows: list[Result]


def _player(account: Account) -> Player:
    history = players.history_of(account, clock.now())
    records = (players.daily_statistics(history, x) for x in catalog.daily_tracks().values())
    return Player(
        name=str(account),
        is_guest=account.is_guest,
        dailies=[
            DailyRecord(
                track=each.track.key,
                ranking=each.track.ranking,
                streak=each.streak.current,
                best_streak=each.streak.best,
                played=each.played,
                won=each.won,
                best=each.best,
                median=each.median,
            )
            for each in records
        ],
        ratings=[
            Rating(track=track, rating=each.shown, is_provisional=each.is_provisional)
            for track, each in ratings_of(account).items()
        ],
        races=RaceRecord(**history.races._asdict()),
        badges=[award.key for award, got in progress_on_badges(history) if got == award.needed],
    )


@get(router, "/players/{name}/", Player)
def player(request: Request, name: str) -> Player:
    """An account's streaks, ratings and badges, as its profile shows them."""
    if account := public_account(name):
        return _player(account)
    raise Http404


@get(router, "/me/", Player, is_public=False)
def me(request: Request) -> Player:
    """The same, of the caller."""
    return _player(request.auth.required())


@get(router, "/me/results/", Results, is_public=False)
def results(request: Request, page: PageNumber = 1, mode: Mode | None = None) -> Results:
    """The caller's ended attempts, 100 to a page, with the last begun first."""
    ended = request.auth.required().attempts.exclude(outcome=Outcome.OPEN).order_by("-pk")
    attempts = ended.filter(mode=mode) if mode else ended
    paginator = Paginator(attempts, RESULTS_A_PAGE)
    found = attempts[(page - 1) * RESULTS_A_PAGE :][:RESULTS_A_PAGE].values(
        *("id", "mode", "outcome", "ended_at", "elapsed_ms", "score", "hints_used"),
        *("ranked", "held_at", "removed_at"),
        counted_away=COUNTED_AWAY_MS,
        game=F("puzzle__game"),
        level=F("puzzle__level"),
        daily=F("puzzle__daily__date"),
    )
    rows = [
        Result(
            **each,
            away_ms=each["counted_away"],
            is_ranked=each["ranked"],
            is_held=bool(each["held_at"]),
            is_removed=bool(each["removed_at"]),
        )
        for each in found
    ]
    return Results(page=page, pages=paginator.num_pages, count=paginator.count, rows=rows)
