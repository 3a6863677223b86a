from typing import Annotated, Literal, cast

from django.http import Http404
from ninja import Path, Query, Router
from pydantic import BaseModel, Field

from hub import catalog, clock
from hub.api.callers import Request
from hub.api.routing import Game, Level, Paged, PageNumber, Slug, get
from hub.protocol import Ranking
from leaderboards.queries import ladders
from leaderboards.queries.boards import find_board, overview_boards
from leaderboards.queries.tables import Place, Table, page_of, top_of
from leaderboards.spreadsheets import figures_of

router = Router(tags=["Leaderboards"])

PeriodName = Annotated[
    Slug,
    Path(description="A day (2031-03-14), a week (2031-W11), all-time, streaks or best-runs."),
]

Kind = Literal["day", "week", "all-time", "streaks", "best-runs"]


class Row(BaseModel):
    """A figure that the board's page does not show is null."""

    rank: int = Field(description="If the row is not listed, the rank that it would have.")
    player: str
    is_listed: bool
    time_ms: int | None = Field(None, description="What it is ranked by, with any time away.")
    away_ms: int | None = None
    pauses: int | None = None
    score: int | None = None
    days: int | None = Field(None, description="Days won or, for streaks, the longest run.")


class Leaderboard(Paged):
    track: str
    period: str
    kind: Kind
    title: str
    ranking: Ranking
    rule: str
    is_voided: bool
    rows: list[Row]
    own: Row | None = Field(description="The caller's, on whichever page it is.")


class Rung(BaseModel):
    rank: int
    player: str
    rating: int
    is_provisional: bool
    races: int


class Ladder(Paged):
    track: str
    rows: list[Rung]
    own: Rung | None


def leaderboard_of(table: Table, request: Request, page: int = 1) -> Leaderboard:
    board = table.board

    def row(place: Place) -> Row:
        rank, entry, _page = place
        return Row(rank=rank, player=entry.name, is_listed=entry.listed, **figures_of(board, entry))

    return Leaderboard(
        track=board.track.key,
        period=board.period,
        kind=cast("Kind", board.kind),
        title=board.title,
        ranking=board.track.ranking,
        rule=board.rule,
        is_voided=bool(board.daily and board.daily.voided_at),
        page=page,
        pages=table.pages,
        count=table.total,
        rows=[row(each) for each in table.rows] if page == table.page else [],
        own=next((row(table.own[pk]) for pk in request.auth.ids if pk in table.own), None),
    )


class Tops(BaseModel):
    leaderboards: list[Leaderboard]


@get(router, "/leaderboards/", Tops)
def leaderboards(request: Request) -> Tops:
    """The first ten on each of today's leaderboards, and among the best runs."""
    tables = (top_of(board, request.auth.ids) for board in overview_boards(clock.now()))
    return Tops(leaderboards=[leaderboard_of(each, request) for each in tables])


@get(router, "/leaderboards/{game}/{level}/ladder/", Ladder)
def ladder(request: Request, game: Game, level: Level, page: PageNumber = 1) -> Ladder:
    """The settled ratings on a race track, 25 to a page."""
    track = catalog.race_tracks().get(f"{game}/{level}")
    if track is None:
        raise Http404
    found = ladders.ladder_of(track, request.auth.player, page)
    rungs = {
        each.pk: Rung(
            rank=rank,
            player=str(each.player),
            rating=each.shown,
            is_provisional=each.is_provisional,
            races=each.races,
        )
        for rank, each in found.rows
    }
    return Ladder(
        track=track.key,
        page=page,
        pages=found.page.paginator.num_pages,
        count=found.page.paginator.count,
        rows=[rungs[each.pk] for each in found.page] if page == found.page.number else [],
        own=rungs[found.own.pk] if found.own else None,
    )


@get(router, "/leaderboards/{game}/{level}/{period}/", Leaderboard)
def leaderboard(
    request: Request,
    game: Game,
    level: Level,
    period: PeriodName,
    page: PageNumber = 1,
    unpaused: Annotated[bool, Query(description="Only a day's results with no pause.")] = False,
) -> Leaderboard:
    """One leaderboard, 25 rows to a page. Its page is at the same path, without /api/v1."""
    board = find_board(f"{game}/{level}", period, clock.now())
    if unpaused and board.has_pauses:
        board = board.without_pauses()
    return leaderboard_of(page_of(board, request.auth.ids, page), request, page)
