from datetime import datetime
from typing import Literal, cast

from django.http import Http404
from ninja import Router
from pydantic import BaseModel, Field

from hub import clock
from hub.api.callers import Request
from hub.api.endpoints.circles import NightStandings, night_standings
from hub.api.routing import Id, Slug, get
from hub.attempts.models import Outcome
from hub.nights.queries import night_for
from hub.protocol import Ranking
from hub.races import models, queries
from hub.races.models import Phase, RaceKind, SeatStatus, StopReason
from hub.races.results import Row, require_over, rows_of

router = Router(tags=["Races"])

LaneKind = Literal["person", "recording", "pacer"]


class Room(BaseModel):
    code: str
    track: str = Field(description="Of its next race.")
    phase: Phase
    is_public: bool
    is_closed: bool


class PublicRoom(Room):
    people: int
    host: str | None


class Rooms(BaseModel):
    public: list[PublicRoom] = Field(description="The 20 fullest.")
    own: list[Room] = Field(description="Those in which the caller has a seat to go back to.")


class Race(BaseModel):
    number: int
    kind: RaceKind
    track: str
    ranking: Ranking
    starts_at: datetime


class RoomDetail(Room):
    people: int
    names: list[str] | None = Field(description="Only for someone who has a seat.")
    races: list[Race] | None = Field(description="The latest 20, for someone who has had a seat.")
    nights: list[int] | None = Field(description="The ids of its race nights, likewise.")


class Lane(BaseModel):
    place: int | None
    name: str
    kind: LaneKind
    outcome: Outcome
    stop_reason: StopReason | None
    time_ms: int
    score: int
    rating: int | None = Field(description="As the race began, if it was rated.")
    rating_change: int | None


class RaceResults(Race):
    rows: list[Lane]


def _room(room: models.Room) -> Room:
    states = {"is_public": room.is_public, "is_closed": bool(room.closed_at)}
    return Room(code=room.code, track=room.track, phase=room.phase(clock.now()), **states)


def _public_room(room: models.Room) -> PublicRoom:
    host = room.host.name if room.host else None
    return PublicRoom(**dict(_room(room)), people=room.people, host=host)  # type: ignore[attr-defined]


def _race(race: models.Race) -> Race:
    return Race(
        number=race.number,
        kind=RaceKind(race.kind),
        track=race.track,
        ranking=race.game_track.ranking,
        starts_at=race.starts_at,
    )


def _lane(row: Row) -> Lane:
    return Lane(
        place=row.place,
        name=row.name,
        kind=cast("LaneKind", row.kind),
        outcome=Outcome(row.run.outcome),
        stop_reason=StopReason(row.lane.stop_reason) if row.lane and row.lane.stop_reason else None,
        time_ms=row.run.finished_ms,
        score=row.run.score,
        rating=row.run.rating,
        rating_change=row.lane.rating_change if row.lane else None,
    )


@get(router, "/races/", Rooms)
def rooms(request: Request) -> Rooms:
    """Rooms that anyone may join, and the caller's own."""
    public = [_public_room(each) for each in queries.public_rooms(clock.now())]
    return Rooms(public=public, own=[_room(x) for x in queries.rooms_of(request.auth.player)])


@get(router, "/races/{code}/", RoomDetail)
def room(request: Request, code: Slug) -> RoomDetail:
    """A room. Whoever has only its code learns how many are in it, and not who."""
    found = queries.find_room(code)
    if found is None:
        raise Http404
    seated = list(found.taken_seats())
    has_seat = any(each.player_id in request.auth.ids for each in seated)
    seats = found.seats.exclude(status=SeatStatus.REMOVED)
    had_seat = has_seat or seats.filter(player__in=request.auth.ids).exists()
    return RoomDetail(
        **dict(_room(found)),
        people=len(seated),
        names=[each.name for each in seated] if has_seat else None,
        races=[_race(each) for each in queries.latest_races(found)] if had_seat else None,
        nights=list(found.nights.values_list("pk", flat=True)) if had_seat else None,
    )


@get(router, "/races/{code}/{number}/results/", RaceResults, is_public=False)
def race_results(request: Request, code: Slug, number: Id) -> RaceResults:
    """A race that is over, for someone who has had a seat in its room."""
    race, _seat = queries.race_and_seat(request.auth.required(), code, number)
    now = clock.now()
    require_over(race, now)
    return RaceResults(**dict(_race(race)), rows=[_lane(row) for row in rows_of(race, now)])


@get(router, "/races/{code}/nights/{night_id}/", NightStandings, is_public=False)
def room_night(request: Request, code: Slug, night_id: Id) -> NightStandings:
    """A race night's table, likewise."""
    if night := night_for(request.auth.required(), code, night_id):
        return night_standings(night)
    raise Http404
