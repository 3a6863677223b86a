"""Places in a race, and the tally over a room's races."""

from collections.abc import Iterable

from django.db.models import Count, F, Q, QuerySet, Sum

from hub.attempts.models import Outcome
from hub.protocol import Ranking
from hub.races.models import Lane, Race, Room, Seat


def placed(race: Race, lanes: Iterable[Lane]) -> list[tuple[int | None, Lane]]:
    """Order the lanes, best first. Equal results share a place; those without one have None."""
    ranking, lanes = race.game_track.track.ranking, list(lanes)
    # A later finisher can outscore an earlier one, so a scored race has no places until its end.
    decided = ranking is Ranking.TIME or not any(lane.is_open for lane in lanes)
    merits = {lane: merit for lane in lanes if decided and (merit := _merit(lane, ranking))}
    order = sorted(merits.values())
    ranked = sorted(merits, key=merits.__getitem__)
    rest = sorted((lane for lane in lanes if lane not in merits), key=lambda lane: -lane.progress)
    return [*((order.index(merits[lane]) + 1, lane) for lane in ranked), *((None, x) for x in rest)]


def _merit(lane: Lane, ranking: Ranking) -> tuple[int, int] | None:
    tenths = lane.finished_ms // 100
    if ranking is Ranking.TIME:
        return (0, tenths) if lane.outcome == Outcome.WON else None
    return (-lane.score, tenths) if lane.score and not lane.is_forfeit else None


def tally(room: Room, up_to: int) -> QuerySet[Seat]:
    """Each racer's `wins` and `points`: one for finishing, and one for each rival not ahead."""
    rivals_not_ahead = F("lanes__rivals") + 1 - F("lanes__place")
    return (
        room.seats.filter(lanes__race__number__lte=up_to)
        .annotate(
            wins=Count("lanes", filter=Q(lanes__place=1)),
            points=Sum(rivals_not_ahead + 1, default=0),
        )
        .order_by("-points", "-wins", "pk")
    )
