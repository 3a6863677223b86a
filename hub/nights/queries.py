"""A night's table, worked out from its lanes each time, so that it follows rulings and merges."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, Sum, When
from django.utils.translation import gettext as _

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Outcome
from hub.clock import MILLISECOND
from hub.nights.models import Night, Round
from hub.prepared import prepared
from hub.races.messages import NightInfo, NightRow, RoundInfo
from hub.races.models import Lane, Room, Seat, SeatStatus

POINTS = Case(
    When(Q(place__isnull=False, attempt__removed_at=None), then=F("rivals") + 2 - F("place")),
    default=0,
)
"""Of a lane, as in a room's tally: one for a place, and one for each rival who is not ahead."""


class Standing(NamedTuple):
    place: int
    """Equal points share one."""
    seat_id: int
    player_id: int | None
    name: str
    points: int
    by_round: dict[int, int]
    """The points of each finished round that they were in, by its number."""
    gain: int
    """In the latest finished round."""
    previous_place: int | None
    """Before that round, if they had raced."""


def table(night: Night) -> list[Standing]:
    """Everyone who was in a finished round, best first."""
    return tables([night.pk])[night.pk]


def tables(night_ids: Collection[int]) -> dict[int, list[Standing]]:
    """By night, in one query."""
    lanes: dict[int, list[Any]] = {pk: [] for pk in night_ids}
    for night_id, *lane in _lanes_in(*night_ids):
        lanes[night_id].append(lane)
    return {pk: _standings(each) for pk, each in lanes.items()}


@prepared
def _lanes_in(*night_ids: int) -> QuerySet[Lane, Any]:
    return Lane.objects.filter(race__round__night__pk__in=night_ids).values_list(
        *("race__round__night", "race__round__number", "outcome", POINTS),
        *("seat", "seat__player", "seat__name", "seat__status", "seat__player__is_active"),
    )


def _standings(lanes: list[Any]) -> list[Standing]:
    unfinished = {number for number, outcome, *_rest in lanes if outcome == Outcome.OPEN}
    scores: defaultdict[int, dict[int, int]] = defaultdict(dict)
    people: dict[int, tuple[int | None, str]] = {}
    for number, _outcome, points, seat, player, name, status, is_active in lanes:
        if number not in unfinished:
            scores[seat][number] = points
            # The name may be why they were put out, and it would be on a big screen all night.
            is_shown = is_active and status != SeatStatus.REMOVED
            people[seat] = player, name if is_shown else _("Former player")
    latest = max((max(each) for each in scores.values()), default=0)
    totals = {seat: sum(each.values()) for seat, each in scores.items()}
    gains = {seat: each.get(latest, 0) for seat, each in scores.items()}
    places = _places(totals)
    before = _places({x: totals[x] - gains[x] for x, each in scores.items() if min(each) < latest})
    return sorted(
        Standing(places[x], x, *people[x], totals[x], scores[x], gains[x], before.get(x))
        for x in scores
    )


def _places(totals: Mapping[int, int]) -> dict[int, int]:
    order = sorted(-points for points in totals.values())
    return {seat: bisect_left(order, -points) + 1 for seat, points in totals.items()}


def podium(standings: list[Standing]) -> list[Standing]:
    return [row for row in standings if row.place <= 3 and row.points]


def points_in(night_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """(night id, player id, points) for all who raced in them, even for no points. One query."""
    lanes = Lane.objects.filter(race__round__night__in=night_ids, seat__player__isnull=False)
    by_player = lanes.order_by().values_list("race__round__night", "seat__player")
    return list(by_player.annotate(points=Sum(POINTS)))


def open_night(room: Room) -> Night | None:
    return room.nights.open().first() if room.has_night else None


def latest_night(room: Room) -> Night | None:
    return next(iter(_latest_night(room)), None)


def night_for(player: Player | None, code: str, night_id: int) -> Night | None:
    """If the player has had a seat in its room, whether or not that is still open."""
    seats = Seat.objects.filter(room__code=code.upper(), player=player, player__isnull=False)
    rooms = seats.exclude(status=SeatStatus.REMOVED).values("room")
    return Night.objects.select_related("room").filter(pk=night_id, room__in=rooms).first()


def rounds_to_come(night: Night) -> QuerySet[Round]:
    """Any in a game that the site has dropped is skipped."""
    return night.rounds.filter(race=None, track__in=catalog.race_tracks())


def night_news(room: Room) -> tuple[NightInfo | None, datetime | None]:
    """What a room's sockets are told of its latest night, and when its next round starts."""
    night = latest_night(room)
    if night is None:
        return None, None
    rounds = _rounds_of(night)
    news = NightInfo(
        id=night.pk,
        title=str(night),
        state=night.state,
        starts_at=night.starts_at.isoformat() if night.starts_at else None,
        is_held=night.is_held,
        round=max((each.number for each in rounds if each.race_id), default=0),
        rounds=[RoundInfo(x.track, x.title, x.limit // MILLISECOND, x.race_number) for x in rounds],
        table=[
            NightRow(x.seat_id, x.name, x.place, x.points, x.gain, x.previous_place)
            for x in (table(night) if night.began_at else [])
        ],
    )
    return news, night.next_round_at


@prepared
def _latest_night(room: Room) -> QuerySet[Night]:
    return Night.objects.filter(room=room).order_by("-pk")[:1]


@prepared
def _rounds_of(night: Night) -> QuerySet[Any]:
    return Round.objects.filter(night=night).annotate(race_number=F("race__number"))


def export_nights(player_id: int) -> dict[str, Any]:
    """Those that the player planned. What they raced is among their races."""
    planned = Night.objects.filter(planner__player=player_id).order_by("pk")
    fields = ("title", "starts_at", "began_at", "ended_at", "cancelled_at")
    return {"race_nights": list(planned.values(*fields, code=F("room__code")))}
